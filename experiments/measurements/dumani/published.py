"""The paper's figures. They are from its own 49 maps and stsb-roberta-large."""

STANCE_ACCURACY = {"SVM": 0.8632, "XGB": 0.8495, "RF": 0.8449, "NB": 0.8381, "LR": 0.8353}
FRAME_ACCURACY = {"LR": 0.6839, "XGB": 0.6427, "SVM": 0.6327, "RF": 0.5933, "NB": 0.5119}
TUNED_FRAME_ACCURACY = {"LR": 0.9602, "XGB": 0.9515, "SVM": 0.7283, "RF": 0.9405, "NB": 0.5631}

#: Tables 5 to 7: mean purity and mean adjusted Rand index.
CLUSTERING = {
    "stance": {
        "SVM": (0.8542, 0.524),
        "HIERARCHIC": (0.7364, 0.0343),
        "ground truth frame": (0.6033, 0.0),
        "SIMPLE 1 cluster": (0.5397, 0.0),
        "SIMPLE n clusters": (1.0, 0.0),
    },
    "frame": {
        "NB tuned": (0.849, 0.6982),
        "LR tuned": (0.7833, 0.5653),
        "LR": (0.5175, 0.0974),
        "NB": (0.4577, 0.062),
        "HIERARCHIC": (0.5394, 0.0317),
        "LSA": (0.3905, 0.0244),
        "ground truth stance": (0.3773, 0.0),
        "SIMPLE 1 cluster": (0.3519, 0.0),
        "SIMPLE n clusters": (1.0, 0.0),
    },
    "cluster": {
        "(SVM, NB tuned, SKIP)": (0.5424, 0.3293),
        "(SVM, NB tuned, MERGE)": (0.7848, 0.1732),
        "(SVM, LR, MERGE)": (0.7033, 0.0805),
        "(SVM, LSA, MERGE)": (0.5804, 0.0768),
        "(SVM, LR, SKIP)": (0.4066, 0.1011),
        "(SVM, LSA, SKIP)": (0.2624, 0.0711),
        "HIERARCHIC": (0.3525, 0.046),
        "(SVM, NB tuned, SEQUENTIAL)": (0.997, 0.0006),
        "ground truth frame": (0.4102, 0.3184),
        "ground truth stance": (0.2403, 0.1283),
        "SIMPLE n clusters": (1.0, 0.0),
        "SIMPLE 1 cluster": (0.1327, 0.0),
    },
}
