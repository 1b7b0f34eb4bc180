"""The shapes that typed text must have, and what to tell someone whose text has another."""

CARD = r"^([SHDC][AKQJT2-9]|X[BL])$"
CURRENCY = r"^[A-Z]{3}$"
LINK = r"^https?://[^\s\p{Cc}/]+(/[^\s\p{Cc}]*)?$"
NOT_BLANK = r"\S"
ONE_LINE = r"^\P{Cc}*$"
ORIGIN = r"^https?://[\w.:\[\]-]+$"
POOL_NAME = r"^[A-Z]{1,3}$"
ROW_NUMBERS = r"^[0-9]{1,7}(,[0-9]{1,7})*$"
TRIMMED_LINE = r"^[^\s\p{Cc}]([^\p{Cc}]*[^\s\p{Cc}])?$"

IN_WORDS = {
    CARD: "This must be a suit and a rank, such as SA or H2, or a joker: XB or XL.",
    CURRENCY: "This must be three capital letters, such as USD.",
    LINK: "This must be a whole link, starting with https:// or http://, with no spaces.",
    NOT_BLANK: "This may not be blank.",
    ONE_LINE: "This must be one line, with no tabs or other control characters.",
    ORIGIN: "This must be an address with nothing after its port, such as http://192.168.1.20:8000.",
    POOL_NAME: "This must be one to three capital letters, such as A.",
    ROW_NUMBERS: "This must be row numbers with commas between them and no spaces, such as 2,5.",
    TRIMMED_LINE: "This must be one line that is not blank, with no space at either end.",
}
