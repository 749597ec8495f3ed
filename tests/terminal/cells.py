"""What a person sees in each cell of a pyte screen."""


def seen(char):
    if char.data == " " and not (char.reverse or char.underscore):
        return " ", char.bg
    return char.data, char.fg, char.bg, char.bold, char.underscore, char.reverse


def cells(screen):
    columns = range(screen.columns)
    return {(x, y): seen(screen.buffer[y][x]) for y in range(screen.lines) for x in columns}
