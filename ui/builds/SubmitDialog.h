#pragma once

#include "core/builds/Build.h"
#include "ui/launch/SlurmForm.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {

/// Asks what a build on a cluster needs. The host remembers the answer.
class SubmitDialog : public FormDialog {
    Q_OBJECT
public:
    SubmitDialog(Services& services, BuildRequest request, Host host, const Cluster& cluster, QWidget* parent);

Q_SIGNALS:
    void chosen(const rockyard::BuildRequest& request);

protected:
    void submit() override;

private:
    Services& m_services;
    BuildRequest m_request;
    Host m_host;
    SlurmForm* m_form;
};

} // namespace rockyard
