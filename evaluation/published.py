"""Figures quoted from the two papers, all on DUC 2006. None of them was measured here."""

SDBQFSUM_SOURCE = "Mohamed, Oussalah and Chang (2023)"
POLUS_SOURCE = "Li, Li and Wu (2006)"

# Tables 9 to 11: the average, best and worst of recall, precision and F1.
SDBQFSUM = {
    "rouge-1": ((0.4182, 0.5035, 0.3551), (0.3865, 0.4488, 0.3261), (0.4014, 0.4671, 0.3404)),
    "rouge-2": ((0.0920, 0.1331, 0.0474), (0.0854, 0.1227, 0.0454), (0.0885, 0.1277, 0.0464)),
    "rouge-su4": ((0.1519, 0.2083, 0.1089), (0.1404, 0.1788, 0.0980), (0.1458, 0.1925, 0.1032)),
}
# Table 12: recall of ROUGE-1, -2 and -SU4.
COMPARISON: dict[str, tuple[float | None, ...]] = {
    "Baseline (QCS + QTO)": (0.358, 0.056, 0.117),
    "DUC 2006 average": (0.3795, 0.075, 0.132),
    "Best of DUC 2006 (Jagarlamudi et al., 2006)": (0.380, 0.095, 0.155),
    "Regression (Ouyang et al., 2011)": (None, 0.093, 0.149),
    "wAASum (Canhasi and Kononenko, 2014)": (0.424, 0.092, 0.167),
    "RDRP_AP (Cai and Li, 2012)": (0.396, 0.090, 0.139),
    "PRCN (Luo et al., 2013)": (0.409, 0.092, 0.144),
    "MCLR (Alguliev et al., 2012)": (0.398, 0.085, None),
    "EBSS (Bidoki et al., 2020)": (0.405, 0.113, None),
    "CAiRE-COVID (Su et al., 2020)": (0.345, 0.065, 0.112),
    "SbQf-HypSum (Mohamed and Oussalah, 2015)": (0.412, 0.088, 0.147),
    "SDbQfSum": (0.418, 0.092, 0.152),
}
# Section 7.2: the t statistic of cluster sizes after merging against before.
MERGING_T = -10.88

# PoluS, Table 1.
POLUS = (None, 0.07479, 0.13161)
# Table 3: the change in ROUGE-2, in percent, by the weights of centroid, query and focus.
POLUS_ABLATION = {
    (1, 0, 0): 11.86,
    (0, 1, 0): -17.63,
    (0, 0, 1): -35.55,
    (1, 1, 0): 15.66,
    (1, 0, 1): -7.92,
    (0, 1, 1): -23.73,
    (1, 1, 1): 0.0,
}


def is_duc_2006(topics: set[str]) -> bool:
    return {topic[:5] for topic in topics} == {f"D06{number:02}" for number in range(1, 51)}
