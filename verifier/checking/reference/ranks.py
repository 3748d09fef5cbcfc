"""The rank of the matrix over a prime field."""

from .sequences import Sequences

ODD_PRIMES = (3, 5, 7, 11, 13)  # for these, an entry plus a multiple of another fits in a byte


def rank_modulo_two(matrix: Sequences) -> int:
    basis: dict[int, int] = {}
    for row in matrix.bits[0]:
        matrix.tick()
        while row.bit_length() in basis:
            row ^= basis[row.bit_length()]
        if row:
            basis[row.bit_length()] = row
    return len(basis)


def rank_modulo(prime: int, matrix: Sequences) -> int:
    """A row has a byte for each entry, and is added to another as one integer."""
    remainders = bytes(byte % prime for byte in range(256))
    basis: dict[int, tuple[int, int]] = {}  # by length: a row, and what clears a leading 1
    for ones in matrix.table.rows:
        matrix.tick()
        row = bytearray(matrix.table.points)
        for point in ones:
            row[point] = 1
        while len(row := row.lstrip(b"\0")) in basis:
            other, factor = basis[len(row)]
            total = int.from_bytes(row) + row[0] * factor % prime * other
            row = bytearray(total.to_bytes(len(row))).translate(remainders)
        if row:
            basis[len(row)] = int.from_bytes(row), -pow(row[0], -1, prime)
    return len(basis)
