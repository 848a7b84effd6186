#pragma once

#include "core/inventory/Services.h"
#include "core/model/LaunchRequest.h"
#include "ui/widgets/Controls.h"

#include <QPlainTextEdit>

namespace rockyard {

/// A launch's ports, shared memory, switches, limits, variables and name.
class OptionForm : public QWidget {
    Q_OBJECT
public:
    OptionForm(Services& services, const LaunchRequest& request);

    /// Those of its fields that an image has defaults for.
    void showSettings(const LaunchDefaults& settings);
    /// For a container that is not kept under one.
    void hideName();
    // Both throw for a field that makes no sense.
    void readInto(LaunchDefaults& settings) const;
    QString containerName() const;

Q_SIGNALS:
    void changed();

private:
    QLayout* makeUsualPorts();

    QLineEdit* m_ports = makeLineEdit("launchPorts", tr("None"));
    QLineEdit* m_sharedMemory = makeLineEdit("sharedMemory", {}, tr("Shared memory in GB"));
    QCheckBox* m_hostIpc = makeCheckBox("hostIpc", tr("Use the host's instead"));
    QCheckBox* m_debug = makeCheckBox("launchDebug", tr("Let debuggers and profilers attach"));
    QCheckBox* m_rdma = makeCheckBox("launchRdma", tr("Pass its devices, and the host's network"));
    QCheckBox* m_hostNetwork = makeCheckBox("hostNetwork", tr("Share the host's"));
    QLineEdit* m_limits = makeLineEdit("launchLimits", tr("Such as cpus=8 memory=64g memlock=unlimited"));
    QPlainTextEdit* m_variables;
    QPlainTextEdit* m_secrets;
    QLineEdit* m_name = makeLineEdit("containerName", tr("Made from the image's name and yours"));
};

} // namespace rockyard
