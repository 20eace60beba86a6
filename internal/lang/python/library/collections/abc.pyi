from typing import *
from typing import AbstractSet as Set
