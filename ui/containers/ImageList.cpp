#include "ui/containers/ImageList.h"

#include "core/images/DiskSpace.h"
#include "ui/containers/HostReader.h"
#include "ui/widgets/FormDialog.h"
#include "ui/widgets/Offers.h"

namespace rockyard {

ImageList::ImageList(Services& services, HostBoard& board, Launcher& launcher, Banner& notice)
    : m_services(services), m_board(board), m_notice(notice), m_launch(new LaunchButton(launcher, "launchImage", true)),
      m_details(new ImageDetails(services))
{
    QPushButton* pull = makePrimaryButton("pullFirstImage", tr("Pull an image…"));
    addWidget(makeEmptyState("containers", tr("No images yet"),
                             tr("Build one from a recipe, or pull one from a registry."), pull));
    addWidget(makeTableArea());
    setFocusProxy(m_table);
    // Qt would hand the keyboard to the first button that comes into view.
    connect(this, &QStackedWidget::currentChanged, this, [this] {
        if (isAncestorOf(window()->focusWidget())) {
            setFocus();
        }
    });
    m_redraw.setSingleShot(true);
    connect(&m_redraw, &QTimer::timeout, this, &ImageList::showRows);
    connect(pull, &QPushButton::clicked, this, &ImageList::pullRequested);
    connect(&board, &HostBoard::inventoryRead, this, &ImageList::showRows);
}

QWidget* ImageList::makeTableArea()
{
    QPushButton* recipe = makeButton("recipeFromImage", tr("New recipe from it"), "recipes");
    QPushButton* copy = makeButton("copyImage", tr("Copy to other hosts…"), "copy");
    QPushButton* push = makeButton("pushImage", tr("Push"));
    push->setToolTip(tr("Push it to your team's registry"));
    QPushButton* compare = onClick(makeButton("compareImages", tr("Compare…")), this, [this] {
        std::vector<ListedImage> all;
        for (const auto& [host, images] : m_images) {
            all.insert(all.end(), images.begin(), images.end());
        }
        Q_EMIT diffRequested(m_selected, all);
    });
    compare->setToolTip(tr("Compare its ROCm, packages and variables with those of any other image"));
    QPushButton* remove =
        onClick(makeDangerButton("deleteImages", tr("Delete…"), "trash"), this, &ImageList::askToDelete);
    m_table->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_table->allowSorting();
    m_table->followFirstRow();
    m_actions->setLayout(makeRow({remove, copy, push, compare, nullptr, recipe, m_launch}));
    QSplitter* splitter = makeSplitter("imageDivider", Qt::Horizontal, m_table, m_details, {6500, 3500});
    splitter->setHandleWidth(12);
    auto* area = new QWidget;
    QVBoxLayout* layout = makeColumn(area, {m_actions, {splitter, 1}}, QMargins(0, 2, 0, 0));
    layout->setSpacing(8);
    addRowMenu(m_table, m_actions);

    connect(recipe, &QPushButton::clicked, this, [this] { Q_EMIT recipeRequested(m_selected.host, m_selected.name); });
    connect(copy, &QPushButton::clicked, this, [this] { Q_EMIT copyRequested(m_selected.host, m_selected.name); });
    connect(push, &QPushButton::clicked, this, [this] { Q_EMIT pushRequested(m_selected.host, m_selected.name); });
    connect(m_table, &RowTable::selectedKeyChanged, this, &ImageList::showSelected);
    connect(m_table, &RowTable::activated, m_launch, &LaunchButton::click);
    return area;
}

Task ImageList::read(const QStringList& hosts)
{
    const auto readOne = [this](const HostSession& host, const TaskContext& task) {
        task.post([this, name = host.facts.hostName, found = listImages(host, task.stop())] {
            m_images[name] = found;
            showRowsSoon();
        });
    };
    return readReadyHosts(this, m_board, hosts, readOne, m_notice.errorHandler());
}

void ImageList::showRowsSoon()
{
    if (!m_redraw.isActive()) {
        m_redraw.start(std::chrono::milliseconds(50));
    }
}

void ImageList::setFilter(const QString& text, bool onlyOurs)
{
    m_filter = text;
    m_onlyOurs = onlyOurs;
    showRows();
}

void ImageList::reveal(const QString& host, const QString& image)
{
    m_toReveal = host + ' ' + shortImageName(image);
    read({host});
}

void ImageList::showRows()
{
    std::erase_if(m_images, [this](const auto& entry) { return !m_board.find(entry.first) || entry.second.empty(); });
    std::vector<Row> rows;
    for (const auto& [host, images] : m_images) {
        for (const ListedImage& image : images) {
            const Row row{host + ' ' + image.name,
                          {{image.name},
                           {host},
                           {image.isOurs ? "Rockyard" : ""},
                           {formatBytes(image.bytes), Tone::Plain, image.bytes},
                           dateCell(image.createdAt),
                           {image.id.left(12)}}};
            if ((image.isOurs || !m_onlyOurs) && row.matches(m_filter)) {
                rows.push_back(row);
            }
        }
    }
    std::ranges::stable_partition(rows, [](const Row& row) { return !row.cells[2].text.isEmpty(); });
    const bool canReveal = std::ranges::count(rows, m_toReveal, &Row::key) > 0;
    setCurrentIndex(m_images.empty() ? 0 : 1);
    m_table->setRows(std::move(rows));
    if (canReveal) {
        m_table->select(std::exchange(m_toReveal, {}));
    }
    showSelected();
}

void ImageList::askToDelete()
{
    constexpr qsizetype mostNamed = 12;
    std::map<QString, QStringList> names;
    QStringList lines;
    for (const QString& key : m_table->selectedKeys()) {
        names[key.section(' ', 0, -2)] << key.section(' ', -1);
        lines << tr("%1 on %2").arg(key.section(' ', -1), key.section(' ', 0, -2));
    }
    const QString more = lines.size() > mostNamed ? tr("\nand %1 more").arg(lines.size() - mostNamed) : QString();
    confirm(this, lines.size() == 1 ? tr("Delete this image?") : tr("Delete these %1 images?").arg(lines.size()),
            lines.mid(0, mostNamed).join('\n') + more +
                tr("\n\nWhere Docker is shared, a deleted image is gone for all users of the host."),
            tr("Delete"), [this, names] {
                for (const auto& onHost : names) {
                    startTask(
                        this,
                        [&services = m_services, onHost](const TaskContext& task) {
                            deleteImages(services, onHost.first, onHost.second, task.stop());
                        },
                        [this, host = onHost.first] { read({host}); }, m_notice.errorHandler());
                }
            });
}

void ImageList::showSelected()
{
    m_selected = {};
    const QString key = m_table->selectedKeys().value(0);
    for (const auto& [host, images] : m_images) {
        for (const ListedImage& image : images) {
            m_selected = host + ' ' + image.name == key ? image : m_selected;
        }
    }
    m_actions->setEnabled(!m_selected.id.isEmpty());
    m_launch->setSubject(m_selected.host, m_selected.name);
    m_details->showImage(m_selected);
}

} // namespace rockyard
