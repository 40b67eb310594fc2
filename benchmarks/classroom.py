"""Model-written answers to sheets B and C, as students would type them into their notebooks."""

import re
from fractions import Fraction
from itertools import product

import nbformat

RIGHT = {
    "B3": """
def e_step(P_wz, P_zd):
    both = np.einsum("ik,kj->ijk", P_wz, P_zd)
    return both / np.maximum(both.sum(2, keepdims=True), 1e-300)""",
    "B4": """
def m_step(counts, posterior):
    W = np.einsum("ij,ijk->ik", counts, posterior)
    H = np.einsum("ij,ijk->kj", counts, posterior)
    return W / W.sum(0), H / H.sum(0)""",
    "B5": """
def em_step(counts, P_wz, P_zd):
    R = counts / np.maximum(P_wz @ P_zd, 1e-300)
    W, H = P_wz * (R @ P_zd.T), P_zd * (P_wz.T @ R)
    return W / W.sum(0), H / H.sum(0)""",
    "B6": """
def fold_in(counts, P_wz):
    H = np.ones((P_wz.shape[1], counts.shape[1]))
    for step in range(200):
        H = H * (P_wz.T @ (counts / np.maximum(P_wz @ H, 1e-300)))
        H = H / H.sum(0)
    return H""",
    "C1": "bayes = p_zd[k, j] * p_wz[i, k] / sum_over(p_zd[k2, j] * p_wz[i, k2], k2)",
    "C2": "gap = -sum_over(q[i, j, k] * log(posterior[i, j, k] / q[i, j, k]), k)",
    "C3": "slope = -tau[k] + sum_over(n[i, j] * posterior[i, j, k], j) / p_wz[i, k]",
    "C4": """
tau_k = sum_over(n[i2, j2] * posterior[i2, j2, k], i2, j2)
word_update = sum_over(posterior[i, j, k] * n[i, j], j) / tau_k""",
    "C5": """
rho_j = n_d[j]
topic_update = sum_over(posterior[i, j, k] * n[i, j], i) / n_d[j]""",
}
WRONG = {
    "B3": RIGHT["B3"].replace("np.maximum(both.sum(2, keepdims=True), 1e-300)", "1"),
    "B4": RIGHT["B4"].replace("counts, posterior)\n", "counts * 0 + 1, posterior)\n"),
    "B5": RIGHT["B5"].replace("W / W.sum(0)", "W / W.sum(1, keepdims=True)"),
    "B6": RIGHT["B6"].replace("200", "1"),
    "C1": "bayes = p_zd[k, j] * p_wz[i, k]",
    "C2": RIGHT["C2"].replace("-", ""),
    "C3": RIGHT["C3"].replace("-tau", "tau"),
    "C5": RIGHT["C5"].replace(" / n_d[j]", ""),
}


def tables_shown(notebook):
    """The counts, P(w|z) and P(z|d) that a copy of sheet B prints, as lists of fractions."""
    text = " ".join(cell.source for cell in notebook.cells)
    matrices = re.findall(r"\\begin\{pmatrix\}(.*?)\\end\{pmatrix\}", text)[:3]
    return [[list(map(Fraction, row.split("&"))) for row in m.split(r"\\")] for m in matrices]


def by_hand(n, W, H):
    """The cells B1 and B2, worked out without the package."""
    share = {
        (i, j, k): W[i][k] * H[k][j] / (W[i][0] * H[0][j] + W[i][1] * H[1][j])
        for i, j, k in product(range(3), range(2), range(2))
    }

    def tokens(words=range(3), documents=range(2), topics=range(2)):
        return sum(n[i][j] * share[i, j, k] for i, j, k in product(words, documents, topics))

    first = [[str(share[i, j, 0]) for j in range(2)] for i in range(3)]
    new_W = [[str(tokens([i], topics=[k]) / tokens(topics=[k])) for k in (0, 1)] for i in range(3)]
    new_H = [
        [str(tokens(documents=[j], topics=[k]) / tokens(documents=[j])) for j in (0, 1)]
        for k in (0, 1)
    ]
    return {"B1": f"share_of_z1 = {first}", "B2": f"new_P_wz = {new_W}\nnew_P_zd = {new_H}"}


def answered(path, **changes):
    """The student copy at `path` with right answers, except for `changes`, by exercise."""
    notebook = nbformat.read(path, as_version=4)
    tables = tables_shown(notebook)
    answers = RIGHT | (by_hand(*tables) if tables else {}) | changes
    for cell in notebook.cells:
        id = cell.metadata.get("nbgrader", {}).get("grade_id", "")
        if id.endswith("-answer"):
            cell.source = answers.get(id.removesuffix("-answer"), cell.source).strip()
    return notebook
