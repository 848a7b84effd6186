#pragma once

#include "core/hosts/Services.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {

/// Adds a host, or with `existing` edits one.
class HostDialog : public FormDialog {
    Q_OBJECT
public:
    HostDialog(const Services& services, const std::optional<Host>& existing, QWidget* parent);

Q_SIGNALS:
    void hostSaved(const QString& name);

protected:
    void submit() override;

private:
    const Services& m_services;
    bool m_editing;
    QLineEdit* m_address = makeLineEdit("hostAddress", tr("gpu01.example.org, 10.0.0.5:2222, or an ssh alias"));
    QLineEdit* m_user = makeLineEdit("hostUser", tr("As ssh would choose"));
    QLineEdit* m_key = makeLineEdit("hostKey", tr("Your agent and usual keys"));
    QLineEdit* m_name = makeLineEdit("hostName", tr("Taken from the address"));
    QLineEdit* m_tags = makeLineEdit("hostTags", tr("Optional, with commas between"));
    QComboBox* m_engine = makeComboBox("hostEngine", tr("Engine"));
};

} // namespace rockyard
