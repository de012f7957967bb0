"""Fitting the package's small networks. It needs torch, which queries do not."""

import numpy as np
import torch

from groundlex._preferences.network import CONSTANT, OUTPUT


class Fitted(torch.nn.Module):
    """A network over some columns of a table. ``rising`` features never count against a row."""

    def __init__(self, table, names, hidden, rising=()):
        super().__init__()
        self.names, self.columns = names, [table.columns.index(name) for name in names]
        values = tensor(table.select(names))
        self.mean, self.spread = values.mean(0), values.std(0).clamp_min(1e-3)
        self.rising = torch.tensor([name in rising for name in names])
        self.weights = torch.nn.Parameter(0.05 * torch.randn(len(names), 1 + hidden))
        self.constant = torch.nn.Parameter(0.5 * torch.randn(1 + hidden))
        self.output = torch.nn.Parameter(torch.full((hidden,), 0.3))

    def forward(self, table):
        sums = (table[:, self.columns] - self.mean) / self.spread @ self.weights + self.constant
        return sums[:, 0] + sums[:, 1:].tanh() @ self.output

    def penalty(self):
        return self.weights.square().sum() + self.output.square().sum()

    @torch.no_grad()
    def constrain(self):
        self.weights[self.rising] = self.weights[self.rising].clamp_min(0)
        self.output.clamp_(min=0)

    @torch.no_grad()
    def saved(self):
        """Return the weights for the features as they come."""
        weights = self.weights / self.spread[:, None]
        rows = dict(zip(self.names, weights, strict=True))
        rows |= {CONSTANT: self.constant - self.mean @ weights, OUTPUT: self.output}
        return {name: [round(value, 4) for value in row.tolist()] for name, row in rows.items()}


def tensor(values):
    return torch.tensor(np.array(values, np.float32))


def correlation(x, y):
    x, y = x - x.mean(), y - y.mean()
    return x @ y / (x.norm() * y.norm() + 1e-9)


def minimise(loss, networks, decay, steps=400):
    optimiser = torch.optim.Adam(
        [one for net in networks for one in net.parameters()], 0.05, betas=(0.9, 0.95)
    )
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for _ in range(steps):
        optimiser.zero_grad()
        (loss() + decay * sum(net.penalty() for net in networks)).backward()
        optimiser.step()
        schedule.step()
        for net in networks:
            net.constrain()
