"""Where English text is cut into tokens, and informal spellings as the parser knows them."""

import re

lazy from spacy.lang.char_classes import HYPHENS
lazy from spacy.lang.en import English
lazy from spacy.tokenizer import Tokenizer
lazy from spacy.util import compile_infix_regex, compile_suffix_regex

# No word ends in one of these, so a hyphen before one stands for a dash.
_AFTER_A_DASH = """a an the and but or nor which who whose that this these those he she we they I
    his her their its is was were are if because then such""".split()
_DASH = rf"(?<=[^\W_])(?:--+|[–—~]|-(?=(?:{'|'.join(_AFTER_A_DASH)})$))(?=[^\W\d_])"
_CLITIC = r"(?<=[^\W\d_])['’](?:ve|ll|d|re)$"
_SPOKEN = {"wanna": ("wan", "want", "na", "to"), "lemme": ("lem", "let", "me", "me")}
_SPOKEN |= {"gimme": ("gim", "give", "me", "me"), "hafta": ("haf", "have", "ta", "to")}
_DROPPED_G = re.compile(r"(?<![\w'‘’])([^\W\d_]{2,}in)['’](?![\w'’])")
_OPEN_QUOTE = re.compile(r"(?<!\w)['‘]\w(?:[^'’]|['’]\w){0,300}$")


def tune(tokenizer: Tokenizer) -> None:
    """Keep a hyphenated word whole, and part a clitic from any word."""
    # Each change has spaCy go through its special cases, so those come last.
    rules, tokenizer.rules = tokenizer.rules, {}
    infixes = [rule for rule in English.Defaults.infixes or () if HYPHENS not in str(rule)]
    tokenizer.infix_finditer = compile_infix_regex([*infixes, _DASH]).finditer
    suffixes = [*(English.Defaults.suffixes or ()), _CLITIC]
    tokenizer.suffix_search = compile_suffix_regex(suffixes).search
    tokenizer.rules = {word: rule for word, rule in rules.items() if word != "wed"}
    for word, (first, first_norm, second, second_norm) in _SPOKEN.items():
        for case in (str.lower, str.capitalize):
            parts = [(case(first), first_norm), (second, second_norm)]
            tokenizer.add_special_case(case(word), [{"ORTH": a, "NORM": b} for a, b in parts])


def spelled_out(text: str) -> str:
    """Write *fixin'* as *fixing*, unless the apostrophe closes a quotation."""
    if "in'" not in text and "in’" not in text:
        return text

    def with_g(found: re.Match[str]) -> str:
        before = text[max(found.start() - 300, 0) : found.start() + 1]
        return found[0] if _OPEN_QUOTE.search(before) else f"{found[1]}g"

    return _DROPPED_G.sub(with_g, text)
