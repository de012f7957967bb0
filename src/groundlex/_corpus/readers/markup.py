"""Plain text from text with light markup: Markdown, a few HTML tags, and a typesetter's signs."""

import html
import re

_TYPESET = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    | dict.fromkeys("\xad\u200b\u2060\ufeff")
)
_ANY_SIGN = re.compile(r"[*_`~=\[<&#>|•·\uf0b7¹²³⁴-⁹ﬀ-ﬆ\xad\u200b\u2060\ufeff]|^[-+] |^\d+[.)] ")
_CODE_BLOCK = re.compile(r"(?ms)^ {0,3}(```|~~~)[^\n]*\n.*?^ {0,3}\1[ \t]*$")
_FRONT_MATTER = re.compile(r"\A---\n(?:\w[\w-]*:.*\n|[ -].*\n){1,60}?---$", re.MULTILINE)
_FURNITURE = re.compile(r"(?m)^[ \t\f]*(?:\d{1,5}|[\d:.,]{5,12} --> .*)[ \t]*$")
_LINE_START = re.compile(
    r"(?m)\A(?:#{1,6} |[-*+•·\uf0b7] (?:\[[ xX]\] )?|\d{1,3}[.)] (?=\W*[A-Z]))|^(?:> ?)+"
)
_TARGET = r"\((?:[^()\s]|\([^()\s]*\))*(?: \"[^\"\n]*\")?\)"
_TAGS = "a|b|i|u|s|em|strong|span|mark|small|sub|sup|code|del|ins|img"

# Each pattern, and what is left of it. Their lengths are bounded, so that the time is too.
_INLINE = [
    (
        re.compile(
            r"(?<=[^\s!(])\[(?:[\d, –-]{1,20}|[a-z]|[a-z ]{1,20} needed|note \d{1,3})\](?!\()"
        ),
        "",
    ),
    (re.compile(rf"!\[[^\[\]]{{0,500}}\]{_TARGET}|\[\^[\w-]{{1,30}}\]:?"), ""),
    (re.compile(r"^\[[^\[\]]{1,100}\]: \S+( \".*\")?$|<!--.{0,2000}?-->"), ""),
    (re.compile(rf"\[([^\[\]]{{1,500}})\](?:{_TARGET}|\[[A-Za-z][\w -]{{0,50}}\])"), r"\1"),
    (re.compile(r"\[([^\W\d][^\[\]]{0,500})\]\[\d*\]"), r"\1"),
    (re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]"), r"\1"),
    (re.compile(rf"(?i)</?(?:{_TAGS})(?: [^<>]{{0,500}})?/?>"), ""),
    (re.compile(r"(?i)</?(?:br|p|div|li|h[1-6])(?: [^<>]{0,500})?/?>"), " "),
    (re.compile(r"(?:(?<=[.,;:!?”])|(?<=[^\W\d_]{3}))[¹²³⁰⁴-⁹]+"), ""),  # A footnote, not m².
    (re.compile(r"\x1b\[[\d;]{0,20}m"), ""),  # A terminal's colours.
]
_EMPHASIS = re.compile(
    r"(?s)(?<![^\W_])(?<![*_`~=])(\*{1,3}|_{1,3}|~~|==|`)(?![\s*`~=])([^*`]{1,500}?)(?<![\s_])\1(?![^\W_])"
)
_ENTITY = re.compile(r"&(?:amp|nbsp|quot|apos|[lr][sd]quo|[mn]dash|hellip|[aouAOU]uml|szlig|#\d+);")


def only_prose(text: str) -> str:
    """Empty the lines of code blocks, front matter, page numbers and subtitles' times."""

    def emptied(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n")

    text = _FURNITURE.sub("", _FRONT_MATTER.sub(emptied, text))
    fenced = "```" in text or "~~~" in text
    # A text that was pasted whole between fences is no code.
    return rest if fenced and (rest := _CODE_BLOCK.sub(emptied, text)).strip() else text


def plain_text(passage: str) -> str:
    if not _ANY_SIGN.search(passage):
        return passage
    passage = _LINE_START.sub("", passage.translate(_TYPESET))
    for pattern, kept in _INLINE:
        passage = pattern.sub(kept, passage)
    for _ in range(2):  # One emphasis may hold another.
        passage = _EMPHASIS.sub(r"\2", passage)
    passage = _ENTITY.sub(lambda found: html.unescape(found[0]), passage)
    return re.sub(r"[^\S\n]+", " ", passage).strip()
