#pragma once

#include "core/hosts/Services.h"
#include "ui/widgets/FormDialog.h"

namespace rockyard {

class PullDialog : public FormDialog {
    Q_OBJECT
public:
    PullDialog(const QStringList& hosts, const QString& usualHost, QWidget* parent);

Q_SIGNALS:
    void chosen(const QString& host, const QString& image);

protected:
    void submit() override;

private:
    QLineEdit* m_image = makeLineEdit("pullName", "rocm/pytorch:latest");
    QComboBox* m_host = makeComboBox("pullHost", tr("Host"));
};

/// One pull with its progress. It deletes itself when the pull has succeeded, or is cancelled or dismissed.
class PullBanner : public Banner {
    Q_OBJECT
public:
    PullBanner(Services& services, const QString& host, const QString& image);

Q_SIGNALS:
    void pulled();
};

} // namespace rockyard
