#include "core/model/BaseFacts.h"

#include "core/base/Translation.h"

#include <QMap>

namespace rockyard {

QStringList BaseFacts::summary() const
{
    static const QMap<QString, QString> layouts{{"folder", " in /opt/rocm"},
                                                {"core", " in /opt/rocm/core"},
                                                {"wheels", tr(" from wheels")},
                                                {"distribution", tr(" from the distribution")}};
    static const QMap<QString, QString> pythonKinds{{"venv", " in a venv"}, {"managed", " under PEP 668"}};
    QStringList facts{system};
    if (rocmLayout.isEmpty() && rocmVersion.isEmpty()) {
        facts << tr("no ROCm");
    } else {
        facts << ("ROCm " + rocmVersion).trimmed() + layouts.value(rocmLayout)
              << (features.contains("math") ? tr("math libraries") : tr("no math libraries"));
    }
    if (!unknownTargets.isEmpty()) {
        facts << tr("can't compile for %1").arg(unknownTargets.join(", "));
    }
    if (lacksApt) {
        facts << tr("no apt");
    }
    if (!python.isEmpty()) {
        facts << "Python " + python + pythonKinds.value(pythonKind);
    }
    if (!torch.isEmpty()) {
        facts << "PyTorch " + torch + (features.contains("torch") ? "" : tr(" (not for ROCm)"));
    }
    if (!QStringList{"", "root", "0"}.contains(user.section(':', 0, 0))) {
        facts << tr("its user %1 is replaced with root").arg(user);
    }
    if (!entrypoint.isEmpty()) {
        facts << tr("its entrypoint '%1' is dropped, unless the recipe's launch settings ask for it")
                     .arg(entrypoint.left(60));
    }
    facts.removeAll({});
    return facts;
}

} // namespace rockyard
