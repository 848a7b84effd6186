#include "ui/recipes/ComponentRow.h"

#include "ui/recipes/Fields.h"
#include "ui/widgets/ElidedLabel.h"

#include <QScrollBar>
#include <QTimer>

namespace rockyard {
namespace {

QString describeChanges(const ComponentChoice& choice)
{
    QStringList changes{choice.source};
    for (const auto& [name, value] : choice.options.asKeyValueRange()) {
        changes << labelOf(name) + ": " + value.split('\n').join(", ").left(160);
    }
    changes << choice.env.keys();
    if (choice.editable) {
        changes << ComponentRow::tr("editable");
    }
    if (!choice.patches.isEmpty()) {
        changes << (choice.patches.size() == 1 ? ComponentRow::tr("1 patch")
                                               : ComponentRow::tr("%1 patches").arg(choice.patches.size()));
    }
    changes.removeAll({});
    return changes.join('\n');
}

// Cards that open above would push it away from under the pointer.
void keepInPlace(QWidget* widget)
{
    QWidget* above = widget->parentWidget();
    while (above && !qobject_cast<QScrollArea*>(above)) {
        above = above->parentWidget();
    }
    if (auto* area = qobject_cast<QScrollArea*>(above)) {
        QTimer::singleShot(30, widget, [area, widget, top = widget->mapTo(area, QPoint()).y()] {
            QScrollBar* bar = area->verticalScrollBar();
            bar->setValue(bar->value() + widget->mapTo(area, QPoint()).y() - top);
            area->ensureWidgetVisible(widget->parentWidget(), 0, 0);
        });
    }
}

} // namespace

ComponentRow::ComponentRow(const CatalogEntry& entry, ComponentChoice choice)
    : m_entry(entry), m_choice(std::move(choice)), m_brief(new ElidedLabel(entry.description)),
      m_line(makeRow({m_tick}))
{
    setObjectName("row-" + m_choice.name);
    m_tick->setObjectName("tick-" + m_choice.name);
    m_tick->setText(m_choice.name);
    m_tick->setFont(fontOf(TextStyle::Strong));
    m_tick->setMinimumWidth(std::max(fontMetrics().averageCharWidth() * 25, m_tick->sizeHint().width()));
    m_line->addWidget(m_brief, 1);
    m_line->addStretch();
    QVBoxLayout* layout = makeColumn(this, {m_line}, QMargins(12, 2, 0, 2));
    layout->setSpacing(4);
    if (entry.role == CatalogEntry::Role::Rocm) {
        m_tick->hide();
        m_line->insertWidget(0, makeLabel(tr("ROCm from %1").arg(entry.name), TextStyle::Strong));
    }
    connect(m_tick, &QCheckBox::clicked, this, [this](bool ticked) {
        keepInPlace(m_tick);
        m_chosen = ticked;
        showState();
        Q_EMIT edited();
    });
}

void ComponentRow::showChoice(const ComponentChoice& choice, bool chosen)
{
    m_choice = choice;
    m_chosen = chosen;
    showState();
}

void ComponentRow::showPlanned(const PlannedComponent* planned, const QStringList& neededBy, const QString& pinnedBy)
{
    m_needed = !neededBy.isEmpty();
    showState();
    m_tick->setToolTip(m_needed ? tr("Needed by %1").arg(neededBy.join(", ")) : QString());
    if (!planned || !m_details) {
        return;
    }
    const CatalogEntry& entry = planned->entry;
    setOptionalText(m_reason, m_needed && m_chosen ? m_tick->toolTip() + '.' : planned->addedBecause);
    setOptionalText(m_note, entry.note);
    const bool hasVersions = planned->isFetched() || entry.versions.join("") != "" || !pinnedBy.isEmpty();
    m_version->setVisible((hasVersions && entry.follows.isEmpty()) || !m_choice.version.isEmpty() ||
                          m_version->hasFocus());
    if (m_choice.version.isEmpty()) {
        static const TextMap words{{"", tr("automatic")}, {"HEAD", tr("default")}};
        m_version->lineEdit()->setPlaceholderText(pinnedBy.isEmpty() ? words.value(planned->version, planned->version)
                                                                     : tr("set by %1").arg(pinnedBy));
    }
}

void ComponentRow::makeDetails()
{
    m_version = new VersionBox(m_choice.name);
    m_settings = makeButton("settings-" + m_choice.name, tr("Settings…"));
    m_settings->setAccessibleName(tr("Settings of %1").arg(m_choice.name));
    m_line->addWidget(m_version);
    m_line->addWidget(m_settings);
    m_changes = makeParagraph({}, TextStyle::Code);
    m_reason = named("reason-" + m_choice.name, makeParagraph());
    m_note = makeParagraph();
    m_note->setProperty("role", "warning");
    m_details = new QWidget;
    auto* lines = new QVBoxLayout(m_details);
    lines->setContentsMargins(0, 0, 0, 0);
    lines->setSpacing(4);
    for (QLabel* label : {makeParagraph(m_entry.description, TextStyle::Muted), m_changes, m_reason, m_note}) {
        lines->addWidget(label);
        label->setHidden(label->text().isEmpty());
    }
    layout()->addWidget(m_details);

    // Choosing a version is asking for the component.
    connect(m_version, &VersionBox::versionChosen, this, [this](const QString& version) {
        m_choice.version = version;
        m_chosen = true;
        Q_EMIT edited();
    });
    connect(m_version, &VersionBox::listWanted, this, &ComponentRow::versionsWanted);
    connect(m_settings, &QPushButton::clicked, this, &ComponentRow::settingsWanted);
}

void ComponentRow::showState()
{
    const bool open = isTicked();
    m_tick->setChecked(open);
    m_tick->setEnabled(!m_needed);
    if (open && !m_details) {
        makeDetails();
    }
    if (!m_details) {
        return;
    }
    setOptionalText(m_changes, describeChanges(m_choice));
    if (m_version->currentText().trimmed() != m_choice.version) {
        const QSignalBlocker notAChoice(m_version);
        m_version->setEditText(m_choice.version);
        m_version->lineEdit()->setCursorPosition(0);
    }
    if (open != (property("role") == "card")) {
        m_brief->setHidden(open);
        m_details->setVisible(open);
        m_settings->setVisible(open);
        m_version->setVisible(open && m_entry.takesVersion());
        layout()->setContentsMargins(open ? QMargins(11, 8, 10, 8) : QMargins(12, 2, 0, 2));
        restyle(this, "role", open ? "card" : "");
    }
}

} // namespace rockyard
