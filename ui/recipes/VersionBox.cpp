#include "ui/recipes/VersionBox.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QStandardItemModel>

namespace rockyard {

VersionBox::VersionBox(const QString& componentName)
    : SteadyComboBox("version-" + componentName, tr("Version of %1").arg(componentName))
{
    setToolTip(tr("A release, branch, tag or commit"));
    setEditable(true);
    setInsertPolicy(NoInsert);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setFixedWidth(fontMetrics().averageCharWidth() * 22);
    setMaxVisibleItems(14);
    setCompleter(nullptr);
    view()->installEventFilter(this);
    connect(this, &QComboBox::editTextChanged, this,
            [this](const QString& text) { Q_EMIT versionChosen(text.trimmed()); });
}

void VersionBox::showVersions(const QStringList& versions, const QString& remark)
{
    const QSignalBlocker notAChoice(this);
    const QString typed = currentText();
    clear();
    if (!remark.isEmpty()) {
        addItem(remark);
        qobject_cast<QStandardItemModel*>(model())->item(0)->setEnabled(false);
    }
    addItems(versions);
    setCurrentIndex(findText(typed));
    setEditText(typed);
    view()->setMinimumWidth(fontMetrics().averageCharWidth() * 44);
    if (view()->isVisible()) {
        QComboBox::showPopup();
    }
}

void VersionBox::showPopup()
{
    Q_EMIT listWanted();
    QComboBox::showPopup();
}

// The open list would take typing for a search, and Enter would then choose whatever is highlighted.
bool VersionBox::eventFilter(QObject* watched, QEvent* event)
{
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (key && event->type() == QEvent::KeyPress && !key->text().isEmpty() && key->text().front().isLetterOrNumber()) {
        hidePopup();
        setEditText(key->text());
        return true;
    }
    return QComboBox::eventFilter(watched, event);
}

} // namespace rockyard
