#include "ui/containers/Pulls.h"

#include <QProgressBar>

namespace rockyard {

PullDialog::PullDialog(const QStringList& hosts, const QString& usualHost, QWidget* parent)
    : FormDialog(tr("Pull an image"), tr("Pull"), parent)
{
    m_host->addItems(hosts);
    m_host->setCurrentText(usualHost);
    form()->addRow(tr("Image"), m_image);
    form()->addRow(tr("Host"), m_host);
}

void PullDialog::submit()
{
    // Registries' pages offer the whole command to copy.
    const QString image = m_image->text().trimmed().remove(QRegularExpression(R"(^(docker|podman) +pull +)"));
    requireImageReference(image);
    if (m_host->count() == 0) {
        throw Error(tr("No host is ready."), tr("The Hosts page says what each one lacks."));
    }
    Q_EMIT chosen(m_host->currentText(), image);
}

TransferBanner::TransferBanner(const QString& title, const Work& work) : Banner("pull")
{
    constexpr int steps = 1000;
    auto* bar = new QProgressBar;
    bar->setRange(0, 0);
    bar->setTextVisible(false);
    QLabel* figures = makeLabel({}, TextStyle::Muted);
    QPushButton* cancel = onClick(makeButton("cancelPull", tr("Cancel")), this, &QObject::deleteLater);
    setContent(Tone::Busy, title, {}, {});
    addControls({bar, figures, cancel}, bar);

    const auto show = [bar, figures](const TransferProgress& progress) {
        figures->setText(progress.text);
        bar->setMaximum(progress.share ? steps : 0);
        bar->setValue(qRound(progress.share.value_or(0) * steps));
    };
    const auto run = [work, show](const TaskContext& task) {
        return work([&](const TransferProgress& progress) { task.post([show, progress] { show(progress); }); },
                    task.stop());
    };
    const auto finish = [this](const QString& remark) {
        Q_EMIT succeeded();
        if (remark.isEmpty()) {
            deleteLater();
        } else {
            showMessage(Tone::Good, {}, remark);
            offerDismissing();
        }
    };
    startTask(this, run, finish, [this](const Error& error) {
        showError(error);
        offerDismissing();
    });
}

void TransferBanner::offerDismissing()
{
    m_isRunning = false;
    addButton("dismissPull", tr("Dismiss"), this, &QObject::deleteLater);
}

} // namespace rockyard
