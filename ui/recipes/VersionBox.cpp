#include "ui/recipes/VersionBox.h"

#include "ui/widgets/Controls.h"

#include <QAbstractItemView>
#include <QStandardItemModel>
#include <QWheelEvent>

namespace rockyard {

VersionBox::VersionBox(const QString& componentName)
{
    setObjectName("version-" + componentName);
    setAccessibleName(tr("Version of %1").arg(componentName));
    setToolTip(tr("A release, branch, tag or commit"));
    setFocusPolicy(Qt::StrongFocus);
    setEditable(true);
    setInsertPolicy(NoInsert);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setFixedWidth(fontMetrics().averageCharWidth() * 22);
    setMaxVisibleItems(14);
    setCompleter(nullptr);
    connect(this, &QComboBox::editTextChanged, this,
            [this](const QString& text) { Q_EMIT versionChosen(text.trimmed()); });
}

void VersionBox::showVersions(const QStringList& versions, const QString& remark, const QString& remarkDetail)
{
    const QSignalBlocker notAChoice(this);
    const QString typed = currentText();
    clear();
    if (!remark.isEmpty()) {
        addItem(remark);
        QStandardItem* item = qobject_cast<QStandardItemModel*>(model())->item(0);
        item->setEnabled(false);
        item->setToolTip(plainToolTip(remarkDetail));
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

void VersionBox::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

} // namespace rockyard
