"""The paper's symbols."""

from vcforget.proofs import INTEGER, MEMBER, POINT, PROPOSITION, Law, variable, variables

alpha = variable("alpha", meaning="the forgetting rate, which is the newest sample's weight")
alpha_0 = variable("alpha_0", meaning="a threshold for α")
delta = variable("delta", meaning="the chance that a bound may fail")
kappa = variable("kappa", meaning="a deviation of the weighted risk from the risk")
epsilon = variable("epsilon", meaning="a small distance")
r_emp = variable("R_emp", meaning="a value of the weighted risk")
h = variable("h", INTEGER, "the VC dimension, or a bound on it")
cutoff = variable("l", INTEGER, "the cutoff: the oldest lag that is kept")
i, j, n = variables("i j n", INTEGER)

# The class of mistakes has the same VC dimension and growth function as the class of classifiers.
z = variable("z", POINT, "a labelled sample")
w, w_0 = (variable(name, MEMBER, "a classifier in the class") for name in ("w", "w_0"))
errs = variable("errs", (MEMBER, POINT, PROPOSITION), "whether a classifier mislabels a sample")
P = variable("P", Law(POINT), "the distribution of the samples")
PATH = (INTEGER, POINT)
omega = variable("omega", PATH, "the samples: ω(i) came i steps ago")
omega_1, omega_2 = (variable(f"omega_{k}", PATH, f"the samples of experiment {k}") for k in (1, 2))
w_emp = variable("w_emp", (PATH, MEMBER), "the classifier that is learnt from the samples")
