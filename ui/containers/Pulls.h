#pragma once

#include "core/images/Transfers.h"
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

/// One pull or push with its progress. It deletes itself when it is cancelled or dismissed, or has nothing more to say.
class TransferBanner : public Banner {
    Q_OBJECT
public:
    /// It gives what there is to say after its success.
    using Work = std::function<QString(const TransferReport&, const std::stop_token&)>;
    TransferBanner(const QString& title, const Work& work);

    bool isRunning() const { return m_isRunning; }

Q_SIGNALS:
    void succeeded();

private:
    void offerDismissing();

    bool m_isRunning = true;
};

} // namespace rockyard
