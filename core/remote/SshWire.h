#pragma once

#include <QByteArray>
#include <QtEndian>

namespace rockyard {

/// Reads SSH's big-endian numbers and length-prefixed strings. Past the end it gives zeros and empty strings.
class WireReader {
public:
    explicit WireReader(QByteArray bytes) : m_rest(std::move(bytes)) {}

    template <class Number>
    Number number()
    {
        const QByteArray bytes = take(sizeof(Number));
        return bytes.isEmpty() ? 0 : qFromBigEndian<Number>(bytes.constData());
    }
    QByteArray string() { return take(number<quint32>()); }
    const QByteArray& rest() const { return m_rest; }

private:
    QByteArray take(qsizetype count)
    {
        const QByteArray taken = count <= m_rest.size() ? m_rest.left(count) : QByteArray();
        m_rest = m_rest.mid(count);
        return taken;
    }

    QByteArray m_rest;
};

inline QByteArray wireNumber(qsizetype number)
{
    QByteArray bytes(4, 0);
    qToBigEndian(static_cast<quint32>(number), bytes.data());
    return bytes;
}

inline QByteArray wireString(const QByteArray& bytes)
{
    return wireNumber(bytes.size()) + bytes;
}

} // namespace rockyard
