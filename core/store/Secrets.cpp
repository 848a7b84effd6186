#include "core/store/Secrets.h"

#include "core/base/SecretService.h"
#include "core/base/Task.h"

#include <QCoreApplication>
#include <QThread>
#include <qt6keychain/keychain.h>

#include <spdlog/spdlog.h>

#include <future>

namespace rockyard {
namespace {

/// QtKeychain's queue needs one event loop for the life of the process, and the CLI runs none.
QObject* keychainLoop()
{
    static QThread thread;
    static QObject* const inside = [] {
        auto* object = new QObject;
        object->moveToThread(&thread);
        QObject::connect(&thread, &QThread::finished, object, &QObject::deleteLater);
        qAddPostRoutine([] {
            thread.quit();
            thread.wait();
        });
        thread.start();
        return object;
    }();
    return inside;
}

/// Gives what a reading job has read, and nothing on any failure.
std::optional<QString> askKeychain(const QString& name, const std::function<QKeychain::Job*(const QString&)>& makeJob,
                                   const std::stop_token& stop)
{
    const auto answer = std::make_shared<std::promise<std::optional<QString>>>();
    auto future = answer->get_future();
    QMetaObject::invokeMethod(keychainLoop(), [answer, name, makeJob] {
        QKeychain::Job* job = makeJob("Rockyard");
        job->setKey(name);
        QObject::connect(job, &QKeychain::Job::finished, [answer](QKeychain::Job* done) {
            if (done->error() != QKeychain::NoError) {
                spdlog::info("Keychain: {}", done->errorString().toStdString());
                answer->set_value(std::nullopt);
                return;
            }
            const auto* read = qobject_cast<QKeychain::ReadPasswordJob*>(done);
            answer->set_value(read ? read->textData() : QString());
        });
        job->start();
    });
    for (const SilentWait wait; future.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready;) {
        wait.check(stop);
    }
    return future.get();
}

} // namespace

std::optional<QString> Secrets::find(const QString& name, const std::stop_token& stop)
{
    {
        const std::scoped_lock lock(m_mutex);
        if (const auto known = m_memory.find(name); known != m_memory.end()) {
            return known->second;
        }
    }
    return askKeychain(name, [](const QString& service) { return new QKeychain::ReadPasswordJob(service); }, stop);
}

bool Secrets::wouldPrompt(const QString& name)
{
    if (const std::scoped_lock lock(m_mutex); m_memory.contains(name)) {
        return false;
    }
    return isLockedInKeychain("Rockyard", name);
}

void Secrets::keepInMemory(const QString& name, const QString& value)
{
    const std::scoped_lock lock(m_mutex);
    m_memory[name] = value;
}

bool Secrets::keepInKeychain(const QString& name, const QString& value, const std::stop_token& stop)
{
    keepInMemory(name, value);
    const auto write = [value](const QString& service) {
        auto* job = new QKeychain::WritePasswordJob(service);
        job->setTextData(value);
        return job;
    };
    return askKeychain(name, write, stop).has_value();
}

void Secrets::forget(const QString& name, const std::stop_token& stop)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_memory.erase(name);
    }
    askKeychain(name, [](const QString& service) { return new QKeychain::DeletePasswordJob(service); }, stop);
}

} // namespace rockyard
