"""Small SVG documents, written in a test."""

import io

import geom

XMLNS = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'


def document(body, root='viewBox="0 0 100 100"'):
    return f"<svg {XMLNS} {root}>{body}</svg>"


def read_text(text, **options):
    return geom.read(io.BytesIO(text.encode()), **options)


def read_body(body, root='viewBox="0 0 100 100"', **options):
    return read_text(document(body, root), **options)


def box(x, y, width, height):
    return geom.Path().rect(x, y, width, height).fill()
