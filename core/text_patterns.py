"""The shapes that typed text must have, and what to tell someone whose text has another."""

CARD = r"^([SHDC][AKQJT2-9]|X[BL])$"
CURRENCY = r"^[A-Z]{3}$"
LINK = r"^https?://[^\s\p{Cc}/]+(/[^\s\p{Cc}]*)?$"
NOT_BLANK = r"\S"
ONE_LINE = r"^\P{Cc}*$"
TRIMMED_LINE = r"^[^\s\p{Cc}]([^\p{Cc}]*[^\s\p{Cc}])?$"

IN_WORDS = {
    CARD: "This must be a suit and a rank, such as SA or H2, or a joker: XB or XL.",
    CURRENCY: "This must be three capital letters, such as USD.",
    LINK: "This must be a whole link, starting with https:// or http://, with no spaces.",
    NOT_BLANK: "This may not be blank.",
    ONE_LINE: "This must be one line, with no tabs or other control characters.",
    TRIMMED_LINE: "This must be one line that is not blank, with no space at either end.",
}
