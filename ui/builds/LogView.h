#pragma once

#include "core/base/LogFilter.h"

#include <QPlainTextEdit>
#include <QStringDecoder>

namespace rockyard {

/// The last lines of a log, in colour. It follows the end unless the user has scrolled up.
class LogView : public QPlainTextEdit {
    Q_OBJECT
public:
    static constexpr int mostLines = 20'000;

    LogView();
    /// Docker's legacy builder paints all of standard error red, which would make every build look broken.
    void reset(bool fromLegacyBuilder);
    /// Bytes may be cut anywhere, also inside a character or a control sequence.
    void appendBytes(const QByteArray& bytes);

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void appendText(QTextCursor& cursor, QStringView text);
    void applyColour(const QString& parameters);
    bool isAtEnd() const;

    LogFilter m_filter;
    QStringDecoder m_decoder{QStringConverter::Utf8};
    QTextCharFormat m_format;
    bool m_fromLegacyBuilder = false;
    bool m_overwriteLine = false;
};

} // namespace rockyard
