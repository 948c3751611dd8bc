import pytest

pytest.register_assert_rewrite("tests.life.club", "tests.life.laws", "tests.life.actions")
