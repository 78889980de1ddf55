"""The README's chart."""

from __future__ import annotations

from html import escape

WIDTH, LABELS, BARS, ROW, TOP = 760, 200, 440, 46, 74
OURS, THEIRS = "#1f6feb", "#b1bac4"


def text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {attributes}>{escape(content)}</text>'


def chart(title: str, cpu: str, rows: list[tuple[str, float, float, str]]) -> str:
    """Each row has an operation, our time, crrl's, and the speed-up."""
    height = TOP + ROW * len(rows)
    scale = BARS / max(max(row[1:3]) for row in rows)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        'font-family="sans-serif" font-size="13" fill="#1f2328">',
        f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
        text(16, 26, title, 'font-size="16" font-weight="bold"'),
        text(16, 48, f"Median microseconds; shorter is better. {cpu}"),
    ]
    for i, (name, ours, theirs, gain) in enumerate(rows):
        y = TOP + ROW * i
        parts.append(text(LABELS - 10, y + 20, name, 'text-anchor="end"'))
        for offset, time, colour, label in (
            (0, ours, OURS, f"{ours:.2f}  ({gain} as fast)"),
            (17, theirs, THEIRS, f"{theirs:.2f}  crrl"),
        ):
            size = f'width="{time * scale:.0f}" height="15"'
            parts.append(f'<rect x="{LABELS}" y="{y + offset}" {size} fill="{colour}"/>')
            parts.append(text(LABELS + time * scale + 6, y + offset + 12, label))
    return "\n".join([*parts, "</svg>\n"])
