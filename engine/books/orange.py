from engine.effect import Book


class OrangeBook(Book):
    id = "orange"
    prices = (3,)
    text = "Does nothing but fill the pot."
