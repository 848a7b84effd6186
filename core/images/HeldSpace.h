#pragma once

#include <QList>

#include <vector>

namespace rockyard {

/// What takes space on a host, and what keeps it there. A part stays for as long as a root leads to it.
class HeldSpace {
public:
    int add(qint64 bytes);
    /// A name, a container or anything else that stays until it is deleted itself.
    int addRoot(qint64 bytes = 0);
    void hold(int holder, int part) { m_parts[holder].held.push_back(part); }
    void setBytes(int part, qint64 bytes) { m_parts[part].bytes = bytes; }
    qint64 bytesOf(int part) const { return m_parts[part].bytes; }

    /// For each part, whether it is still there once these roots are deleted.
    std::vector<bool> partsLeftWithout(const QList<int>& roots) const;
    qint64 bytesFreedBy(const QList<int>& roots) const;

private:
    struct Part {
        qint64 bytes = 0;
        bool isRoot = false;
        std::vector<int> held;
    };
    std::vector<Part> m_parts;
};

} // namespace rockyard
