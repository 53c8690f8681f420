"""Small SVG drawings for tests."""

NAMES = ["Alder", "Birch", "Cedar", "Damson", "Elm", "Fir"]
PAIRS = {(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)}


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 200">{body}</svg>'


def square(x, attributes="", inside="", y=0):
    return f'<path d="m{x} {y} h100 v100 h-100 z" {attributes}>{inside}</path>'


def six(attributes='id="{name}"', **others):
    """Two rows of three squares. `others` gives further attributes to some, by name."""
    return "".join(
        square(n % 3 * 100, f"{attributes.format(name=name, n=n + 1)} {others.get(name, '')}", y=n // 3 * 100)
        for n, name in enumerate(NAMES)
    )


def written(texts):
    """A text in the middle of each of the six squares."""
    return "".join(
        f'<text x="{n % 3 * 100 + 50}" y="{n // 3 * 100 + 50}" text-anchor="middle">{text}</text>'
        for n, text in enumerate(texts)
    )
