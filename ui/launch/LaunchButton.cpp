#include "ui/launch/LaunchButton.h"

#include "core/launch/GpuChoice.h"
#include "core/launch/Profiles.h"

namespace rockyard {

LaunchButton::LaunchButton(Launcher& launcher, const QString& objectName, bool isForImage)
    : m_launcher(launcher), m_isForImage(isForImage)
{
    const auto make = isForImage ? makePrimaryButton : makeButton;
    m_main = make(objectName, {}, "terminal");
    m_arrow = make(objectName + "Options", {}, "down");
    m_arrow->setAccessibleName(tr("Launch settings and profiles"));
    m_arrow->setToolTip(m_arrow->accessibleName());
    m_arrow->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
    m_main->setProperty("half", "left");
    m_arrow->setProperty("half", "right");
    m_menu = attachMenu(m_arrow, "launchMenu");
    QPushButton* run = onClick(makeButton(objectName + "Run", tr("Run job…"), "runs"), this,
                               [this] { m_launcher.offerRun(usualRequest()); });
    run->setToolTip(tr("Run a command in the background, in a container of its own. It waits for free GPUs, and goes "
                       "on if you close Rockyard."));
    QHBoxLayout* row = makeRow({run, m_main, m_arrow});
    row->insertSpacing(1, row->spacing());
    row->setSpacing(isForImage ? 1 : 0);
    // Or its neighbours would move whenever it names something else.
    m_main->setMinimumWidth(isForImage ? 0 : fontMetrics().averageCharWidth() * 29);
    setLayout(row);

    connect(m_main, &QPushButton::clicked, this, [this] {
        const LaunchProfile profile = next();
        profile.request.image.isEmpty() ? m_launcher.openSheet(profile) : m_launcher.launch(profile);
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

void LaunchButton::setHost(const QString& host, const QString& latestImage)
{
    const bool isNew = std::exchange(m_latestImage, latestImage) != latestImage;
    setSubject(host, {});
    if (isNew) {
        refresh();
    }
}

LaunchProfile LaunchButton::next() const
{
    LaunchRequest request = m_subject;
    request.image = m_isForImage ? request.image : m_latestImage;
    const std::vector<LaunchProfile> fitting = profilesFor(m_profiles, request);
    return fitting.empty() ? LaunchProfile{{}, request} : fitting.front();
}

LaunchRequest LaunchButton::usualRequest() const
{
    LaunchRequest request = m_subject;
    request.image = next().request.image;
    return request;
}

void LaunchButton::refresh()
{
    m_profiles = profilesFor(m_launcher.profiles(), m_subject);
    const LaunchProfile profile = next();
    const QString& image = profile.request.image;
    const bool isNamed = !profile.name.isEmpty() && profile.name != lastLaunchName(image);
    QString name = isNamed ? profile.name : QString();
    QString effect = isNamed
                         ? tr("Start a container of %1 with the profile %2, and open a shell in it").arg(image, name)
                         : tr("Start a container of %1, and open a shell in it").arg(image);
    if (!isNamed && !profile.name.isEmpty()) {
        effect = tr("Start a container of %1 with the settings that you used last, and open a shell in it").arg(image);
    }
    if (!m_isForImage) {
        name = isNamed ? name : imageStem(image).section('_', -1);
        setPrimary(m_main, !image.isEmpty(), "terminal");
        setPrimary(m_arrow, !image.isEmpty(), "down");
    }
    name = fontMetrics().elidedText(name, Qt::ElideRight, fontMetrics().averageCharWidth() * 16);
    m_main->setText(name.isEmpty() ? tr("Launch") : tr("Launch %1").arg(name).replace('&', "&&"));
    if (image.isEmpty() && !m_isForImage) {
        m_main->setText(tr("Launch container…"));
        effect = tr("Choose an image, start a container of it, and open a shell in it");
    }
    m_main->setToolTip(plainToolTip(effect));
    fillMenu();
}

void LaunchButton::fillMenu()
{
    qDeleteAll(m_menu->findChildren<QMenu*>());
    m_menu->clear();
    m_menu->addAction(tr("Launch with other GPUs, folders or ports…"), this,
                      [this] { m_launcher.openSheet({{}, usualRequest()}); });
    if (m_profiles.empty()) {
        return;
    }
    if (!m_subject.image.isEmpty()) {
        m_menu->addAction(tr("Launch with the default settings"), this, [this] { m_launcher.launch({{}, m_subject}); });
    }
    QMenu* edit = m_menu->addMenu(tr("Edit a profile"));
    edit->setObjectName("editProfileMenu");
    m_menu->addSeparator();
    for (const LaunchProfile& profile : m_profiles) {
        const QString name = profileTitle(profile).replace('&', "&&");
        m_menu->addAction(tr("Launch %1").arg(name), this, [this, profile] { m_launcher.launch(profile); });
        edit->addAction(name + "…", this, [this, profile] { m_launcher.openSheet(profile); });
    }
}

} // namespace rockyard
