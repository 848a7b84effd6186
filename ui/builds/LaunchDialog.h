#pragma once

#include "core/model/HostFacts.h"
#include "ui/widgets/FormDialog.h"

#include <QCheckBox>

namespace rockyard {

/// Asks which of a host's GPUs a container gets.
class LaunchDialog : public FormDialog {
    Q_OBJECT
public:
    LaunchDialog(const HostFacts& host, QWidget* parent);

Q_SIGNALS:
    /// In the form that selectGpus reads.
    void gpusChosen(const QString& list);

protected:
    void submit() override;

private:
    std::vector<std::pair<QString, QCheckBox*>> m_ticksByDevice;
};

} // namespace rockyard
