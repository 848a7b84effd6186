#include "ui/terminal/ShellTab.h"

namespace rockyard {

ShellTab::ShellTab(Services& services, ShellTarget target) : m_services(services), m_target(std::move(target))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 0, 8, 8);
    layout->addWidget(m_banner);
    layout->addWidget(m_view, 1);
    m_banner->allowDismissing();
    setFocusProxy(m_view);

    connect(&m_view->terminal(), &TerminalScreen::inputProduced, this, [this](const QByteArray& bytes) {
        if (m_channel) {
            m_channel->write(bytes);
        }
    });
    connect(m_view, &TerminalView::gridResized, this, [this] {
        if (m_channel) {
            m_channel->resize(m_view->terminal().size());
        }
    });
}

QString ShellTab::title() const
{
    const QString subject = m_target.container.isEmpty() ? m_target.launch.image : m_target.container;
    return (m_target.asRoot ? tr("%1 on %2, as root") : tr("%1 on %2")).arg(subject, m_target.host);
}

bool ShellTab::isLaunching(const ShellTarget& target) const
{
    return m_busy && m_target.container.isEmpty() && target.container.isEmpty() && m_target.host == target.host &&
           m_target.launch.imageId == target.launch.imageId && m_target.launch.gpus == target.launch.gpus;
}

void ShellTab::open()
{
    m_busy = true;
    m_banner->showMessage(Tone::Busy,
                          m_target.container.isEmpty() ? tr("Starting a container…") : tr("Opening a shell…"));
    const auto runShell = [this, &services = m_services, target = m_target,
                           size = m_view->terminal().size()](const TaskContext& task) {
        const HostSession host = openHost(services, target.host, task.stop());
        const Launched launched =
            target.container.isEmpty() ? launchContainer(host, target.launch, task.stop()) : Launched{target.container};
        const Channel channel = openShell(host, {launched.container, target.asRoot, {}, size}, task.stop());
        task.post([this, launched, channel] { join(launched, channel); });
        for (;;) {
            const Output output = channel->read(task.stop());
            task.postAndWait([this, bytes = output.out + output.err] { m_view->terminal().feed(bytes); });
            if (output.status) {
                return *output.status;
            }
        }
    };
    startTask(
        this, runShell,
        [this](int status) {
            constexpr int killedStatus = 137;
            m_banner->showMessage(Tone::Info, status == killedStatus
                                                  ? tr("The shell was killed, or its container was stopped.")
                                                  : tr("The shell has ended."));
            offerReopening(tr("Open a new shell"));
        },
        [this](const Error& error) {
            m_banner->showError(error);
            offerReopening(tr("Try again"));
        });
}

void ShellTab::join(const Launched& launched, const Channel& channel)
{
    m_target.container = launched.container;
    m_channel = channel;
    m_channel->resize(m_view->terminal().size());
    if (launched.notes.isEmpty()) {
        m_banner->hide();
    } else {
        m_banner->showMessage(Tone::Warning, {}, launched.notes.join('\n'));
    }
    Q_EMIT shellOpened();
}

void ShellTab::offerReopening(const QString& verb)
{
    m_busy = false;
    m_channel.reset();
    QPushButton* reopen = makeButton("reopenShell", verb);
    connect(reopen, &QPushButton::clicked, this, [this] {
        m_view->setFocus();
        open();
    });
    m_banner->addControls({reopen});
}

} // namespace rockyard
