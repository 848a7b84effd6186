#pragma once

#include "core/remote/ChildProcess.h"
#include "core/remote/Exchange.h"
#include "core/remote/SshSettings.h"

namespace rockyard {

/// The byte stream to a host's sshd: TCP, or a proxy command. We open it ourselves, so that failures get their
/// true cause and connecting can be cancelled.
class SshSocket {
public:
    SshSocket(const SshSettings& settings, const std::stop_token& stop);

    int descriptor() const { return m_socket.get(); }
    /// What the proxy command has written to standard error, if there is one.
    QString proxyComplaint() const;

private:
    std::unique_ptr<ChildProcess> m_proxy;
    Descriptor m_proxyErrors;
    Descriptor m_socket;
};

} // namespace rockyard
