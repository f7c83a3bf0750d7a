"""What the drawn rows say. Half is random, so that the network reads and does not guess."""

import string
from functools import cache
from pathlib import Path
from random import Random

from .alphabet import (
    CLOSE_KEY,
    COMMON_CONTROLS,
    CONTROLS,
    GRAPHICS,
    OPEN_KEY,
    OVERLINE,
    PUNCTUATION,
    RARE,
    UNDERLINE,
)

# `v` is a variable, `n` a number, `e` an expression, `s` a string and `w` a word.
STATEMENTS = [
    "PRINT s", "PRINT s;v;", "PRINT TAB(n)s", "PRINT#n,v$", "v=e", "v=e", "v$=s", "v(v)=e", "v%=e", "POKE n,e",
    "POKE v+n,n", "FOR v=n TO e", "FOR v=n TO n STEP -n", "NEXT", "NEXT v", "GOTO n", "GOSUB n", "RETURN",
    "IF v<>e THEN n", "IF v$=s THEN n", "IF v<n OR v>e THEN v=n", "IF v=n AND v>=n GOTO n", "GET v$", "INPUT s;v$",
    "READ v", "DIM v(n),v$(n)", "ON v GOSUB n,n,n", "REM w w", "REM *** w ***", "SYS n", "OPEN n,n,n,s", "CLOSE n",
    "v$=MID$(v$,v,n)+CHR$(n)", "v$=LEFT$(v$,n)", "v$=RIGHT$(STR$(v),n)", "WAIT n,n", "END", "RESTORE",
    "DEF FN v(v)=e",
]  # fmt: skip
EXPRESSIONS = [
    "n", "n", "v", "v", "v+n", "v-e", "v*e", "(e)/n", "v↑n", "v^n", "PEEK(e)", "INT(e)", "RND(1)*n", "ABS(e)",
    "v(e)", "LEN(v$)", "VAL(v$)", "ASC(v$)", "SQR(e)", "SIN(v)", "n.n", ".n", "v AND n",
]  # fmt: skip
NAMES = [
    "CLR", "HOME", "UP", "DOWN", "LEFT", "RIGHT", "RVS", "OFF", "SPACE", "SPACES", "BLK", "WHT", "RED", "CYN", "PUR",
    "GRN", "BLU", "YEL", "F1", "SC", "CD", "CR", "HM", "RV", "RVSON", "SHIFT-SPACE", "s A", "c 4", "CRSR DNs",
]  # fmt: skip


@cache
def dictionary() -> list[str]:
    words = Path("/usr/share/dict/american-english").read_text(encoding="utf-8").split()
    return [word for word in words if word.isascii() and word.isalpha() and len(word) < 10]


class Wording:
    """The habits of one listing."""

    def __init__(self, random: Random, has_petscii: bool) -> None:
        self.random = random
        self.has_petscii = has_petscii
        self.space = random.choice(["", " "])
        self.is_lower_case = random.random() < 0.06
        self.marks = random.choices(["", UNDERLINE, UNDERLINE + OVERLINE], [5, 4.2, 0.8])[0]
        self.brackets = random.choice(["{}", "{}", "[]"])

    def row(self) -> str:
        kind = self.random.random()
        if kind < 0.42:
            return self.noise()
        if kind < 0.58:
            return self.head() + "DATA" + self.space + ",".join(self.number(3) for _ in range(12))
        if kind < 0.68:
            return f'{self.head()}PRINT"{self.text()}{self.text()}"{self.tail()}'
        statements = [self.expand(self.random.choice(STATEMENTS)) for _ in range(self.random.randint(1, 5))]
        row = self.head() + ":".join(statements) + self.tail()
        return row.lower() if self.is_lower_case else row

    def prose(self) -> str:
        random = self.random
        words = [random.choice(dictionary()) for _ in range(12)]
        words = [self.number(4) if random.random() < 0.1 else word for word in words]
        case = random.choices([str.lower, str.title, str.upper], [4, 4, 2])[0]
        return " ".join(case(word) + (random.choice(",.,.:;!?)-'\"") * (random.random() < 0.2)) for word in words)

    def noise(self) -> str:
        random = self.random
        pools = [string.ascii_uppercase, string.digits, PUNCTUATION, " ", string.ascii_lowercase, RARE + "{}"]
        weights = [40, 26, 24, 7, random.choice([1, 1, 25]), 3]
        signs = [random.choice(pool) for pool in random.choices(pools, weights, k=50)]
        if self.has_petscii and random.random() < 0.5:
            signs = [self.petscii() if random.random() < 0.35 else sign for sign in signs]
        return "".join(self.marked(sign, 0.14) for sign in signs)

    def petscii(self) -> str:
        return self.random.choice(self.random.choice([COMMON_CONTROLS, COMMON_CONTROLS, CONTROLS, GRAPHICS, GRAPHICS]))

    def marked(self, text: str, chance: float) -> str:
        if not self.marks or self.random.random() > chance:
            return text
        mark = self.random.choice(self.marks)
        return "".join(sign + mark * (sign.isascii() and sign != " ") for sign in text)

    def number(self, longest: int) -> str:
        if self.random.random() < 0.12:
            return "0"
        return str(self.random.randrange(10 ** self.random.randint(1, longest)))

    def head(self) -> str:
        code = "".join(self.random.choices(string.ascii_uppercase, k=2)) + " "
        lead = self.random.choices(["", code, "•"], [16, 2, 1])[0]
        return lead + self.number(4) + self.random.choice("0005") + " "

    def tail(self) -> str:
        number = self.random.randrange(256)
        code = self.random.choice([f":rem {number}", f":rem {number}", f"<{number:03}>", f":REM*{number}", "", "", ""])
        return " " * self.random.randint(0, 8) + code

    def text(self) -> str:
        random = self.random
        parts = []
        for kind in random.choices("wnprsk", [5, 3.5, 6 * self.has_petscii, 1.2, 1, 0.7], k=random.randint(0, 4)):
            count = random.choice(["", "", f"{random.randint(2, 24)} "])
            if kind == "w":
                word = random.choice(dictionary()).upper() + random.choice(["", " ", " ", ".", "?", "!", ":", "'S"])
                parts.append(self.marked(word[0], 0.5) + word[1:] if random.random() < 0.7 else self.marked(word, 0.5))
            elif kind == "n":
                parts.append(self.brackets[0] + count + random.choice(NAMES) + self.brackets[1])
            elif kind == "p":
                parts.append(self.petscii() * random.choice([1, 1, 1, 1, 2, 3, 8]))
            elif kind == "r":
                parts.append(self.marked(random.choice("*#-=+.,$%&<>:!@CO") * random.randint(2, 14), 0.3))
            elif kind == "s":
                parts.append(" " * random.randint(1, 7))
            elif not self.has_petscii:
                parts.append(OPEN_KEY + count + random.choice(string.ascii_uppercase + "12345678+-@*£") + CLOSE_KEY)
        return "".join(parts)

    def expand(self, pattern: str) -> str:
        random = self.random
        parts = []
        for part in pattern:
            if part == "v":
                second = random.choice(string.ascii_uppercase + string.digits) * (random.random() < 0.45)
                parts.append(random.choice(string.ascii_uppercase) + second)
            elif part == "n":
                parts.append(self.number(5 if random.random() < 0.3 else 3))
            elif part == "e":
                parts.append(self.expand(random.choice(EXPRESSIONS)))
            elif part == "s":
                parts.append(f'"{self.text()}"')
            elif part == "w":
                parts.append(random.choice(dictionary()).upper())
            else:
                parts.append(self.space if part == " " else part)
        return "".join(parts)
