#pragma once

#include <sys/eventfd.h>
#include <unistd.h>
#include <utility>

namespace rockyard {

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept
    {
        std::swap(m_number, other.m_number);
        return *this;
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    /// -1 when closed, which poll skips.
    int get() const { return m_number; }
    bool isOpen() const { return m_number >= 0; }
    int release() { return std::exchange(m_number, -1); }
    void close()
    {
        if (isOpen()) {
            ::close(std::exchange(m_number, -1));
        }
    }

private:
    int m_number = -1;
};

/// Ends another thread's poll.
class Waker {
public:
    int descriptor() const { return m_event.get(); }
    void wake() const { eventfd_write(m_event.get(), 1); }
    void clear() const
    {
        eventfd_t count = 0;
        eventfd_read(m_event.get(), &count);
    }

private:
    Descriptor m_event{eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)};
};

} // namespace rockyard
