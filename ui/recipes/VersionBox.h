#pragma once

#include "ui/widgets/Controls.h"

namespace rockyard {

/// Takes any typed version, and lists those that are known.
class VersionBox : public SteadyComboBox {
    Q_OBJECT
public:
    explicit VersionBox(const QString& componentName);

    /// Keeps what is typed. A `remark` heads the list, and can't be chosen.
    void showVersions(const QStringList& versions, const QString& remark = {});
    void showPopup() override;

Q_SIGNALS:
    void listWanted();
    /// Only for what the user does.
    void versionChosen(const QString& version);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace rockyard
