#include "ui/launch/LaunchButton.h"

#include "core/launch/GpuChoice.h"
#include "core/launch/Profiles.h"

namespace rockyard {

LaunchButton::LaunchButton(Launcher& launcher, const QString& objectName, bool primary) : m_launcher(launcher)
{
    const auto make = primary ? makePrimaryButton : makeButton;
    m_main = make(objectName, {}, "terminal");
    QPushButton* arrow = make(objectName + "Options", {}, "down");
    arrow->setAccessibleName(tr("Launch settings and profiles"));
    arrow->setToolTip(arrow->accessibleName());
    arrow->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_main->setProperty("half", "left");
    arrow->setProperty("half", "right");
    m_menu = attachMenu(arrow, "launchMenu");
    QPushButton* run =
        onClick(makeButton(objectName + "Run", tr("Run…"), "runs"), this, [this] { m_launcher.offerRun(m_subject); });
    run->setToolTip(tr("Run a command as a job, which waits for its GPUs and goes on without Rockyard"));
    QHBoxLayout* row = makeRow({run, m_main, arrow});
    row->insertSpacing(1, row->spacing());
    row->setSpacing(primary ? 1 : 0);
    setLayout(row);

    connect(m_main, &QPushButton::clicked, this, [this] {
        if (m_profiles.empty() && m_subject.image.isEmpty()) {
            m_launcher.openSheet({{}, m_subject});
        } else {
            m_launcher.launch(m_profiles.empty() ? LaunchProfile{{}, m_subject} : m_profiles.front());
        }
    });
    connect(&launcher, &Launcher::profilesChanged, this, &LaunchButton::refresh);
    refresh();
}

void LaunchButton::setSubject(const QString& host, const QString& image, const QString& imageId)
{
    const LaunchRequest subject{.host = host, .image = image, .imageId = imageId, .options = {discreteGpus}};
    if (std::exchange(m_subject, subject) != subject) {
        refresh();
    }
}

void LaunchButton::refresh()
{
    m_profiles = profilesFor(m_launcher.profiles(), m_subject);
    if (m_profiles.empty()) {
        m_main->setText(m_subject.image.isEmpty() ? tr("Launch…") : tr("Launch"));
        m_main->setToolTip({});
    } else {
        const LaunchProfile& recent = m_profiles.front();
        const QString name =
            fontMetrics().elidedText(recent.name, Qt::ElideRight, fontMetrics().averageCharWidth() * 16);
        m_main->setText(tr("Launch %1").arg(name).replace('&', "&&"));
        m_main->setToolTip(plainToolTip(tr("%1, with the profile %2").arg(recent.request.image, recent.name)));
    }
    fillMenu();
}

void LaunchButton::fillMenu()
{
    qDeleteAll(m_menu->findChildren<QMenu*>());
    m_menu->clear();
    m_menu->addAction(tr("Choose GPUs, folders and ports…"), this, [this] { m_launcher.openSheet({{}, m_subject}); });
    if (m_profiles.empty()) {
        return;
    }
    if (!m_subject.image.isEmpty()) {
        m_menu->addAction(tr("Launch without a profile"), this, [this] { m_launcher.launch({{}, m_subject}); });
    }
    QMenu* edit = m_menu->addMenu(tr("Edit a profile"));
    edit->setObjectName("editProfileMenu");
    m_menu->addSeparator();
    for (const LaunchProfile& profile : m_profiles) {
        const QString name = QString(profile.name).replace('&', "&&");
        m_menu->addAction(tr("Launch %1").arg(name), this, [this, profile] { m_launcher.launch(profile); });
        edit->addAction(name + "…", this, [this, profile] { m_launcher.openSheet(profile); });
    }
}

} // namespace rockyard
