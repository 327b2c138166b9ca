import Gadgets.Triangle
import Gadgets.Tactic
