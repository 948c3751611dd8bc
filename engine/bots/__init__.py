"""Bots. Each is a function from a seat's view to the choice that the view asks for."""

from collections.abc import Callable
from random import Random

from engine.bots import at_random, simple, strong
from engine.view import Choice, View

Bot = Callable[[View, Random], Choice]

BOTS: dict[str, Bot] = {"random": at_random.choose, "simple": simple.choose, "strong": strong.choose}
