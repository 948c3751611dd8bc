"""The small groups and fields that seating designs are built on. Their elements are the numbers from 0."""

from itertools import product

Operation = list[list[int]]


def prime_factors(number: int) -> list[int]:
    """With repeats, smallest first."""
    if number == 1:
        return []
    prime = next(divisor for divisor in range(2, number + 1) if number % divisor == 0)
    return [prime, *prime_factors(number // prime)]


def addition(moduli: list[int]) -> Operation:
    """The table of a product of cyclic groups: numbers add digit by digit, with no carry."""
    digits = list(product(*map(range, moduli)))
    number = {element: index for index, element in enumerate(digits)}
    return [[number[tuple((x + y) % m for x, y, m in zip(a, b, moduli, strict=True))] for b in digits] for a in digits]


def multiplication(order: int) -> Operation:
    """The table of the finite field of this order, a prime power, whose sum is `addition(prime_factors(order))`."""
    powers = _powers_of_a_generator(order)
    log = {element: exponent for exponent, element in enumerate(powers)}
    return [[a and b and powers[(log[a] + log[b]) % len(powers)] for b in range(order)] for a in range(order)]


def _powers_of_a_generator(order: int) -> list[int]:
    """Read digits as a polynomial in x, and try each meaning of x's overflow until its powers reach every element."""
    factors = prime_factors(order)
    add = addition(factors)
    for overflow in range(1, order):
        powers = [1]
        for _ in range(order - 2):
            carried, power = divmod(powers[-1] * factors[0], order)
            for _ in range(carried):
                power = add[power][overflow]
            powers.append(power)
        if set(powers) == set(range(1, order)):
            return powers
    raise ValueError(f"No field has {order} elements.")
