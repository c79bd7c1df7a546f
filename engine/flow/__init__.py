"""The course of a round. It calls the hooks of books and cards, and names none of them."""
