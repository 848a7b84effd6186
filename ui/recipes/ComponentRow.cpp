#include "ui/recipes/ComponentRow.h"

namespace rockyard {

ComponentRow::ComponentRow(const CatalogEntry& entry, const ComponentChoice& choice, bool chosen)
    : m_choice(choice), m_chosen(chosen), m_compiled(entry.isCompiled()),
      m_version(makeComboBox("version-" + choice.name, tr("Version of %1").arg(choice.name))),
      m_source(makeLineEdit("source-" + choice.name, entry.source))
{
    setProperty("role", "card");
    m_tick->setObjectName("tick-" + choice.name);
    m_tick->setText(choice.name);
    m_tick->setFont(fontOf(TextStyle::Strong));
    m_version->setToolTip(tr("A release, branch, tag or commit"));
    m_version->setEditable(true);
    m_version->setCompleter(nullptr);
    m_version->setInsertPolicy(QComboBox::NoInsert);
    m_version->setFixedWidth(fontMetrics().averageCharWidth() * 22);
    m_version->addItems(entry.versions);
    m_version->setEditText(choice.version);
    m_version->lineEdit()->setPlaceholderText(entry.versions.value(0, tr("default branch")));
    m_source->setText(choice.source);
    m_source->setCursorPosition(0);
    m_source->setAccessibleName(tr("Source of %1").arg(choice.name));
    m_source->setToolTip(tr("The git repository or tar archive to build from"));
    m_reason->setObjectName("reason-" + choice.name);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 10, 12, 10);
    layout->addLayout(makeRow({m_tick, nullptr, m_version}));
    layout->addWidget(makeParagraph(entry.isTemplate ? entry.description : entry.description + ' ' + entry.verified,
                                    TextStyle::Muted));
    layout->addWidget(m_reason);
    layout->addWidget(m_source);
    m_version->setHidden(!m_compiled);
    showAddedBecause({});

    connect(m_tick, &QCheckBox::clicked, this, [this](bool ticked) {
        m_chosen = ticked;
        showTick();
        Q_EMIT edited();
    });
    // Choosing a version is asking for the component.
    connect(m_version, &QComboBox::editTextChanged, this, [this] {
        m_chosen = true;
        showTick();
        Q_EMIT edited();
    });
    connect(m_source, &QLineEdit::textEdited, this, &ComponentRow::edited);
}

ComponentChoice ComponentRow::choice() const
{
    ComponentChoice current = m_choice;
    current.version = m_version->currentText().trimmed();
    current.source = m_source->text().trimmed();
    return current;
}

void ComponentRow::showAddedBecause(const QString& reason)
{
    setOptionalText(m_reason, reason);
    showTick();
}

QWidget* ComponentRow::followInTabOrder(QWidget* previous)
{
    setTabOrder(previous, m_tick);
    setTabOrder(m_tick, m_version);
    setTabOrder(m_version, m_source);
    return m_source;
}

void ComponentRow::showTick()
{
    const bool needed = !m_reason->text().isEmpty();
    m_tick->setChecked(m_chosen || needed);
    m_tick->setEnabled(!needed);
    m_source->setHidden(!m_compiled || !m_chosen);
}

} // namespace rockyard
