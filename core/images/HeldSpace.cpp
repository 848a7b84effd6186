#include "core/images/HeldSpace.h"

#include <QSet>

namespace rockyard {

int HeldSpace::add(qint64 bytes)
{
    m_parts.push_back({bytes});
    return static_cast<int>(m_parts.size()) - 1;
}

int HeldSpace::addRoot(qint64 bytes)
{
    const int root = add(bytes);
    m_parts.back().isRoot = true;
    return root;
}

std::vector<bool> HeldSpace::partsLeftWithout(const QList<int>& roots) const
{
    const QSet<int> deleted(roots.begin(), roots.end());
    std::vector<int> open;
    for (int part = 0; part < std::ssize(m_parts); ++part) {
        if (m_parts[part].isRoot && !deleted.contains(part)) {
            open.push_back(part);
        }
    }
    std::vector<bool> left(m_parts.size());
    while (!open.empty()) {
        const int part = open.back();
        open.pop_back();
        if (!left[part]) {
            left[part] = true;
            open.insert(open.end(), m_parts[part].held.begin(), m_parts[part].held.end());
        }
    }
    return left;
}

qint64 HeldSpace::bytesFreedBy(const QList<int>& roots) const
{
    const std::vector<bool> before = partsLeftWithout({});
    const std::vector<bool> after = partsLeftWithout(roots);
    qint64 bytes = 0;
    for (std::size_t part = 0; part < m_parts.size(); ++part) {
        bytes += before[part] && !after[part] ? m_parts[part].bytes : 0;
    }
    return bytes;
}

} // namespace rockyard
