#pragma once

#include "core/images/Images.h"
#include "ui/launch/FolderForm.h"
#include "ui/launch/GpuPicker.h"
#include "ui/launch/OptionForm.h"
#include "ui/launch/PlanView.h"
#include "ui/launch/SlurmForm.h"
#include "ui/launch/StartForm.h"
#include "ui/widgets/FormDialog.h"

#include <QTabWidget>

namespace rockyard {

/// All that can be chosen for a launch, beside the flags that follow from it.
class LaunchSheet : public FormDialog {
    Q_OBJECT
public:
    enum class Purpose { Shell, Run };
    LaunchSheet(Services& services, LaunchProfile profile, QWidget* parent, Purpose purpose = Purpose::Shell);

Q_SIGNALS:
    void confirmed(const rockyard::LaunchRequest& request);
    void profilesChanged();

protected:
    void submit() override;
    /// Throws for what can't be done.
    virtual LaunchPlan showPlanOf(const LaunchRequest& wanted);
    virtual QString verb() const;

    void replan();
    /// What equals the image's defaults is left unset, so that a profile follows them.
    LaunchRequest request() const;
    void addTab(QWidget* tab, const QString& title) { m_tabs->addTab(tab, title); }
    const HostFacts& hostFacts() const { return m_host.facts; }
    const ImageFacts& imageFacts() const { return m_image; }
    PlanView& planView() const { return *m_planView; }

private:
    void addProfileControls();
    void readHost();
    void showHost(const HostSession& host, const std::vector<ListedImage>& images);
    QWidget* makeGpuChoice();
    void watchUse();
    void readImage();
    void adoptImage(const ImageFacts& image);
    void showSettings(const LaunchDefaults& settings);
    bool mustPull() const { return m_isImageRead && !m_slurm && m_image.id.isEmpty(); }
    /// A variable of the last launch that has yet to get its value again.
    QString lackedValue(const LaunchRequest& wanted) const;
    void exportAs(bool kubernetes);
    /// Checks the mounts, pulls the image if need be, and saves the profile if it has a name.
    void finish(bool launch);

    Services& m_services;
    LaunchProfile m_start;
    const Purpose m_purpose;
    HostSession m_host;
    ImageFacts m_image;
    QString m_nameRead;
    bool m_isImageRead = false;
    LiveUse m_use;
    std::optional<LaunchPlan> m_plan;
    Task m_imageReading;
    QComboBox* m_images = makeComboBox("launchImage", tr("Image"));
    QTabWidget* m_tabs = named("launchTabs", new QTabWidget);
    GpuPicker* m_gpus = nullptr;
    SlurmForm* m_slurm = nullptr; ///< In its place, on a login node.
    QPushButton* m_export = makeButton("exportLaunch", tr("Export…"));
    FolderForm* m_folders;
    OptionForm* m_options;
    StartForm* m_startForm = new StartForm;
    PlanView* m_planView = new PlanView;
    QLineEdit* m_profileName = makeLineEdit("profileName", tr("Name it to keep these settings"), tr("Profile"));
    QPushButton* m_save = makeButton("saveProfile", tr("Save only"));
};

} // namespace rockyard
