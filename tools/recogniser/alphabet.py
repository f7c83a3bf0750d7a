"""The signs that the recogniser tells apart. The weights carry this list to the reader."""

import string

# A sign with no character of its own is this plus its PETSCII code.
PETSCII = 0xE000
JUNK = "\ufffd"
# COMPUTE!'s brackets round a Commodore key.
OPEN_KEY, CLOSE_KEY = "\u27e6", "\u27e7"
UNDERLINE, OVERLINE = "\u0332", "\u0305"

PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[]"
RARE = "{}^\\~£↑←π•"
GRAPHICS = "".join(chr(PETSCII + code) for code in range(161, 224) if code != 222)
# What Commodore's printers show reversed: the cursor keys, the colours and the function keys.
COMMON_CONTROLS = "".join(chr(PETSCII + code) for code in (17, 18, 19, 29, 145, 146, 147, 157))
CONTROLS = "".join(
    chr(PETSCII + code)
    for code in (5, 8, 9, 14, 17, 18, 19, 20, 28, 29, 30, 31, 129, *range(133, 141), 142, *range(144, 160))
)

SIGNS = " " + JUNK + string.digits + string.ascii_letters + PUNCTUATION + RARE + OPEN_KEY + CLOSE_KEY
SIGNS += GRAPHICS + CONTROLS
INDEX = {sign: index for index, sign in enumerate(SIGNS)}
MARKS = ("", UNDERLINE, OVERLINE)


def shown_reversed(control: str, is_lower_case: bool) -> str:
    """The sign whose reverse stands for a control code between quotes."""
    code = ord(control) - PETSCII + 0x40
    if code >= 0x80:
        return "π" if code == 222 else chr(PETSCII + code)
    sign = {92: "£", 94: "↑", 95: "←"}.get(code, chr(code))
    return sign.lower() if is_lower_case else sign
