#include "ui/containers/ContainersPage.h"

#include "ui/builds/DeliveryPanel.h"
#include "ui/containers/CopyDialog.h"
#include "ui/containers/ImageDiffDialog.h"
#include "ui/containers/Pulls.h"
#include "ui/widgets/Toasts.h"

namespace rockyard {

ContainersPage::ContainersPage(Services& services, HostBoard& board, Launcher& launcher)
    : m_services(services), m_board(board),
      m_containers(new ContainerList(services, board, launcher.terminals(), *m_notice)),
      m_images(new ImageList(services, board, launcher, *m_notice))
{
    QPushButton* reload = makeButton("refreshContainers", tr("Refresh"), "refresh");
    QPushButton* pull = makeButton("pullImage", tr("Pull an image…"), "save");
    m_onlyOurs->setToolTip(tr("The containers that you launched, and the images that Rockyard built"));
    m_notice->allowDismissing();
    m_tabs->addTab(m_containers, tr("Containers"));
    m_tabs->addTab(m_images, tr("Images"));
    QVBoxLayout* page = startPage(this, tr("Containers"), {m_search, m_onlyOurs, reload, pull});
    addParts(page, {{m_tabs, 1}, m_copies});
    page->setSpacing(2);
    floatOver(this, m_notice);
    setFocusProxy(m_containers);

    connect(reload, &QPushButton::clicked, this, &ContainersPage::refresh);
    connect(pull, &QPushButton::clicked, this, &ContainersPage::askForPull);
    connect(m_search, &QLineEdit::textChanged, this, &ContainersPage::applyFilter);
    connect(m_onlyOurs, &QCheckBox::toggled, this, &ContainersPage::applyFilter);
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        const bool isInList = m_tabs->currentWidget()->isAncestorOf(window()->focusWidget());
        setFocusProxy(m_tabs->currentWidget());
        if (isInList) {
            setFocus(); // Qt has given the keyboard to the first button, which deletes.
        }
        refresh();
    });
    connect(m_containers, &ContainerList::imagesRequested, this, [this] { m_tabs->setCurrentWidget(m_images); });
    connect(m_containers, &ContainerList::runRequested, &launcher, &Launcher::offerRun);
    connect(m_images, &ImageList::pullRequested, this, &ContainersPage::askForPull);
    connect(m_images, &ImageList::copyRequested, this, &ContainersPage::askForCopy);
    connect(m_images, &ImageList::diffRequested, this,
            [this](const ListedImage& image, const std::vector<ListedImage>& all) {
                openDialog(new ImageDiffDialog(m_services, image, all, this));
            });
    connect(m_images, &ImageList::pushRequested, this, &ContainersPage::push);
    connect(m_images, &ImageList::recipeRequested, this, &ContainersPage::recipeRequested);
    connect(&board, &HostBoard::hostsAnswered, this, &ContainersPage::read);
    connect(&launcher.terminals(), &TerminalTabs::containersChanged, this,
            [this](const QString& host) { read({host}); });
}

void ContainersPage::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void ContainersPage::hideEvent(QHideEvent* /*event*/)
{
    m_refreshing.cancel();
}

void ContainersPage::refresh()
{
    m_refreshing.cancel();
    m_refreshing = read(m_board.namesOf(&HostBoard::Entry::isReady));
}

Task ContainersPage::read(const QStringList& hosts)
{
    if (!isVisible()) {
        return {};
    }
    return m_tabs->currentWidget() == m_images ? m_images->read(hosts) : m_containers->read(hosts);
}

void ContainersPage::applyFilter()
{
    m_containers->setFilter(m_search->text(), m_onlyOurs->isChecked());
    m_images->setFilter(m_search->text(), m_onlyOurs->isChecked());
}

void ContainersPage::askForCopy(const QString& host, const QString& image)
{
    auto* dialog = openDialog(new CopyDialog(m_services, m_board, {image, host}, this));
    connect(dialog, &CopyDialog::chosen, this, [this](const CopyRequest& request) {
        auto* panel =
            new DeliveryPanel(tr("%1 from %2").arg(request.image, request.from),
                              [&services = m_services, request](bool replacesName, const DeliveryReport& report,
                                                                const std::stop_token& stop) {
                                  CopyRequest agreed = request;
                                  agreed.replacesName = replacesName;
                                  return copyImage(services, agreed, report, stop);
                              });
        m_copies->addWidget(panel);
        connect(panel, &DeliveryPanel::ended, this, [this, hosts = request.to] { read(hosts); });
    });
}

void ContainersPage::push(const QString& host, const QString& image)
{
    auto* banner = new TransferBanner(
        tr("Pushing %1 from %2…").arg(image, host),
        [&services = m_services, host, image](const TransferReport& report, const std::stop_token& stop) {
            const HostSession session = probeHostOnce(services, host, stop);
            const ImageFacts facts = requireImage(session, {.image = image}, stop);
            return tr("Pushed as %1.").arg(publishImage(services, session, facts, report, stop).name);
        });
    floatOver(this, banner);
    banner->show();
}

void ContainersPage::askForPull()
{
    auto* dialog =
        openDialog(new PullDialog(m_board.namesOf(&HostBoard::Entry::isReady), m_images->selectedHost(), this));
    connect(dialog, &PullDialog::chosen, this, [this](const QString& host, const QString& image) {
        auto* banner = new TransferBanner(
            tr("Pulling %1 on %2…").arg(image, host),
            [&services = m_services, host, image](const TransferReport& report, const std::stop_token& stop) {
                pullImage(services, probeHostOnce(services, host, stop), image, report, stop);
                return QString();
            });
        floatOver(this, banner);
        banner->show();
        m_tabs->setCurrentWidget(m_images);
        connect(banner, &TransferBanner::succeeded, this, [this, host, image] {
            m_search->clear();
            m_onlyOurs->setChecked(false);
            m_images->reveal(host, image);
        });
    });
}

} // namespace rockyard
