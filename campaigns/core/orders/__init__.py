"""An order is declared once, and all the ways of giving it follow from that.

| Module | Gives |
|---|---|
| `order` | `Order`, and the `@order` that declares one |
| `blanks` | What may stand in an order: a word, a name, a keyword, a number, several of those |
| `forms` | Reading, printing and help, from a declaration's pattern |
| `grammar` | `Grammar`: all of a game's orders |
| `drafts` | An order half given, and the legal steps that lead on from it |
| `choosing` | Autocomplete and menus, from those steps |
| `words` | `Words`, a cursor over the text of one order |
| `citations` | The rule numbers in a message |
"""
