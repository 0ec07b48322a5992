"""What the walk asks of a check."""


class Check:
    def __init__(self, world):
        self.world = world

    async def after(self, changes):
        """Raises an `AssertionError` if the step has broken something."""


def expect(what, got, wanted):
    assert got == wanted, f"{what}\n     got: {got}\n  wanted: {wanted}"


def only(row, *keys):
    return {key: row[key] for key in keys}
