#include "ui/runs/NetworkDialog.h"

#include "core/runs/NetworkTest.h"
#include "ui/runs/HostTicks.h"

#include <QScreen>

namespace rockyard {
namespace {

QWidget* makeFindingRow(const NetworkFinding& finding)
{
    const std::array tones{Tone::Good, Tone::Warning, Tone::Bad, Tone::Muted};
    auto* row = new QWidget;
    QLabel* title = makeLabel(finding.title(), TextStyle::Muted);
    title->setFixedWidth(title->fontMetrics().averageCharWidth() * 17);
    auto* icon = new IconView(16, toneIcon(tones.at(static_cast<std::size_t>(finding.state))));
    QHBoxLayout* layout = makeRow({icon, title, makeParagraph((finding.text + ' ' + finding.advice).trimmed())});
    layout->setAlignment(icon, Qt::AlignTop);
    layout->setAlignment(title, Qt::AlignTop);
    layout->setStretch(2, 1);
    row->setLayout(layout);
    return row;
}

} // namespace

NetworkDialog::NetworkDialog(Services& services, const HostBoard& board, const QStringList& hosts, QWidget* parent)
    : FormDialog(tr("Test the network"), tr("Test"), parent), m_services(services),
      m_hosts(makeHostTicks("networkHosts", board, hosts))
{
    setObjectName("networkDialog");
    m_images->setEditable(true);
    m_images->setInsertPolicy(QComboBox::NoInsert);
    m_hosts->setFixedHeight(fontMetrics().height() * 9);
    addExplanation(tr("Whether these hosts reach each other, and whether containers of the image can use their RDMA "
                      "devices. Hosts that lack the image get a copy."));
    form()->addRow(tr("Hosts"), m_hosts);
    form()->addRow(tr("Image"), m_images);
    makeColumn(m_findings, {})->setSpacing(6);
    QScrollArea* area = makeScrolling(m_findings);
    setBody({m_state, area}, area);
    setCloseText(tr("Close"));
    resize(QSize(fontMetrics().averageCharWidth() * 130, fontMetrics().height() * 46)
               .boundedTo(screen()->availableSize() * 0.92));
    connect(m_hosts, &QTreeWidget::itemChanged, this, &NetworkDialog::offerImages);
    connect(m_images, &QComboBox::currentTextChanged, this, &NetworkDialog::showReadiness);
    offerImages();
}

void NetworkDialog::showReadiness()
{
    setReady(m_hosts->tickedNames().size() > 1 && !m_images->currentText().trimmed().isEmpty());
}

void NetworkDialog::offerImages()
{
    showReadiness();
    const QString first = m_hosts->tickedNames().value(0);
    if (first.isEmpty() || std::exchange(m_imagesOf, first) == first) {
        return;
    }
    m_listing.cancel();
    m_listing = startTask(
        this,
        [&services = m_services, first](const TaskContext& task) {
            return listImages(probeHostOnce(services, first, task.stop()), task.stop());
        },
        [this](const std::vector<ListedImage>& images) {
            const QString chosen = m_images->currentText();
            m_images->clear();
            for (const ListedImage& image : images) {
                m_images->addItem(image.name);
            }
            m_images->setEditText(chosen.isEmpty() ? m_images->itemText(0) : chosen);
        },
        problemHandler());
}

void NetworkDialog::submit()
{
    setWorking(true);
    clearLayout(m_findings->layout());
    m_state->showMessage(Tone::Busy, tr("Looking at the hosts…"));
    const auto test = [this, &services = m_services, hosts = m_hosts->tickedNames(),
                       image = m_images->currentText().trimmed()](const TaskContext& task) {
        const auto report = [&](const QString& text) {
            task.post([this, text] { m_state->showMessage(Tone::Busy, text); });
        };
        return testNetwork(services, hosts, {.image = image}, report, task.stop());
    };
    startTask(
        this, test,
        [this](const Network& network) {
            setWorking(false);
            showNetwork(network);
        },
        [this](const Error& error) {
            setWorking(false);
            m_state->showError(error);
        });
}

void NetworkDialog::showNetwork(const Network& network)
{
    auto* rows = qobject_cast<QVBoxLayout*>(m_findings->layout());
    bool hasWarnings = false;
    for (const NetworkHost& host : network.hosts) {
        rows->addWidget(makeLabel(host.name, TextStyle::Strong));
        for (const NetworkFinding& finding : host.findings) {
            rows->addWidget(makeFindingRow(finding));
            hasWarnings = hasWarnings || finding.isTrouble();
        }
    }
    rows->addWidget(new QWidget, 1);
    if (network.hasFailed()) {
        m_state->showMessage(Tone::Bad, tr("A run on these hosts would fail or be slow."));
    } else {
        m_state->showMessage(hasWarnings ? Tone::Warning : Tone::Good,
                             hasWarnings ? tr("The hosts can work together, but mind the warnings.")
                                         : tr("The hosts can work together."));
    }
}

} // namespace rockyard
