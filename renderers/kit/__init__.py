"""The drawing kit that every game's renderer uses.

| Module | Gives |
|---|---|
| `geometry` | `Point`, `Box`, and the corners of polygons, stars, arcs and curves |
| `theme` | the colours, and `side(n)`: a colour and an emblem for any number of sides |
| `text` | `Style`, and users' names measured, shortened and wrapped |
| `sprites` | `Sketch`, to draw a counter once with smooth edges, and the emblems |
| `canvas` | `Canvas`: lines, shapes, sprites and text, and the finished `Drawing` |
| `collage` | what a canvas is made of, painted at the end and only where it is new |
| `reel` | `Reel`, a GIF made frame by frame |
| `labels` | `Placer`, which finds each label a place that covers no other |
| `frame` | the title bar and the legend |
| `palette` | `Palette`, the 256 colours that make encoding quick |
| `drawing`, `png` | `Drawing`, which a renderer returns, and its encoding as a `Picture` |
| `strips` | `Strip`, a finished part of a picture to cache, and `joined` |
| `cache` | `cached`, an LRU cache that is bounded in bytes, by itself and with all others |
| `alt` | `describe`, alt text within Discord's limit |

Pillow does not smooth edges, and drawing a whole picture oversize is slow. So each shape, sprite
and run of text is drawn smooth once, cached, and pasted from then on. A renderer keeps what never
changes on a cached canvas, and draws each position on a copy, which costs no pixels:

>>> from renderers.kit import theme
>>> from renderers.kit.cache import cached
>>> from renderers.kit.canvas import Canvas
>>> from renderers.kit.frame import title_bar
>>> from renderers.kit.geometry import Point
>>> from renderers.kit.sprites import emblem
>>> @cached
... def terrain(name: str) -> Canvas:
...     canvas = Canvas(1600, 1200)
...     canvas.disc(Point(800, 650), 300, theme.PANEL)
...     return canvas
>>> canvas = terrain("crater").copy()
>>> title_bar(canvas, "The crater", corner="Turn 3")
>>> canvas.stamp(emblem(theme.side(0), 60), Point(800, 650))
>>> canvas.drawing("board.png", "One unit stands in the crater.").filename
'board.png'

Whatever comes from a cache is shared between threads, so it is never changed. A phone shows a
picture 310 px wide: what must be read there needs text of a fortieth of the picture's width.
"""
