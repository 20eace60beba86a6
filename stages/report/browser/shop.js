// A small repository with one of everything that the report shows.

export const HOSTILE_FOLDER = `<img src=x onerror=alert(1)> & "50%" #1`;
export const HOSTILE_DOC = "</script><script>alert(2)</script>";

export const shop = {
  "pyproject.toml": `[project]\nname = "shop"\ndescription = "Sells <b>things</b>."\ndependencies = ["flask"]\n`,
  "web/__init__.py": `"""Serves the shop."""\n`,
  "web/app.py": `import json
from flask import Flask
from orders.model import Order
from orders.service import place_order

app = Flask(__name__)


@app.post("/orders")
def create_order():
    order = Order("tea", 2, 350)
    place_order(order)
    return json.dumps(order.item)
`,
  "orders/__init__.py": `"""Takes orders."""\n`,
  "orders/model.py": `class Order:
    """One thing that a customer wants."""

    def __init__(self, item, amount, cents):
        self.item = item
        self.amount = amount
        self.cents = cents
`,
  "orders/service.py": `from orders.model import Order
from storage.disk import Store


def place_order(order: Order, store: Store = None):
    """Checks an order and saves it."""
    order.cents = order.cents * order.amount
    store.save(order)


def _forgotten():
    return 1
`,
  "storage/__init__.py": `"""Keeps orders."""\n`,
  "storage/disk.py": `from orders.model import Order


class Store:
    def save(self, order: Order):
        raise NotImplementedError


class DiskStore(Store):
    def save(self, order: Order):
        print(order.item)


def flush(anything):
    anything.save(None)
`,
  [`${HOSTILE_FOLDER}/odd.py`]: `from orders.service import place_order\n\n\ndef odd_one():\n    """${HOSTILE_DOC}"""\n    place_order(None)\n`,
};
