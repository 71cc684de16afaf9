"""What a page holds, as a browser would take it."""

import re
from html.parser import HTMLParser


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.texts, self.scripts, self.forms = set(), [], [], []
        self.form = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.names |= {tag, *given}
        self.texts += filter(None, given.values())
        if tag == "script" and "src" in given:
            self.scripts.append(given["src"])
        elif tag == "form":
            self.forms.append(form := Form(given))
            self.form = form
        elif self.form:
            self.form.add(tag, given)

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None

    def handle_data(self, data):
        self.texts.append(data)

    def loose(self):
        """The scene's markup that has become an element or an attribute, or that shows escaped twice."""
        twice = re.findall(r"(?:&lt;|&amp;lt;)x-\w+", "".join(self.texts))
        return sorted(name for name in self.names if name.startswith("x-")) + twice

    def shown(self):
        """The fields whose markup is there as text."""
        return set(re.findall(r"<x-(\w+)>", "".join(self.texts)))


class Form:
    """`values` are those that would be sent, with something plausible in what is empty."""

    def __init__(self, attributes):
        self.posts, self.action = attributes.get("method") == "post", attributes.get("action")
        self.values, self.buttons, self.list_name = {}, [], None

    def add(self, tag, given):
        name = given.get("name")
        if tag == "option" and self.list_name and ("selected" in given or not self.values[self.list_name]):
            self.values[self.list_name] = given.get("value") or ""
        elif tag == "button":
            self.buttons.append({name: given.get("value") or ""} if name else {})
        elif tag in ("input", "textarea", "select") and name and name != "csrfmiddlewaretoken":
            self.list_name = name if tag == "select" else None
            needed = "required" in given and tag != "select"
            self.values.setdefault(name, given.get("value") or ("1" if needed else ""))
