#pragma once

#include <QImage>
#include <QMainWindow>

class QSettings;

namespace polhode::ui {

class Arena;
class ChartActions;
class ChartPanel;
class DataImport;
class Document;
class EditActions;
class FileActions;
class ModelImport;
class Presenter;
class Recovery;
class RunActions;
class SceneView;
class SliderBar;
class StudyActions;
class ToolBox;
class VideoImport;
class WorkshopActions;

/// Lays out the panels, menus and toolbars around a document, which must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// The layout and preferences are read from `settings` now, and written there on closing.
    /// With none, it has the standard layout at 1280 x 720.
    explicit MainWindow(Document& document, QSettings* settings = nullptr);
    ~MainWindow() override;

    /// Opens a file or "example:NAME", paused at time 0. Throws `InputError`.
    void load(const QString& source);

    /// Shows the gallery beside the scene, unless the user closed it the last time.
    void offerExamples();
    /// Offers any work that a crash left behind. `recovery` must outlive the window.
    void offerRecovery(Recovery& recovery);

    /// The whole window as it stands, the scene view included.
    QImage screenshot();

    /// As F5 does.
    void present();

    SceneView& view() const { return *view_; }
    ChartPanel& charts() const { return *charts_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void childEvent(QChildEvent* event) override;

private:
    void restorePlace();
    void addPanels();
    void arrangePanels();
    /// Gives the outline this share of the side column, and the inspector the rest.
    void shareColumn(double outline);
    void showNotesIfAny();
    /// What the outline or the notes get of that column, unless a study is open.
    double usualUpperShare() const;
    QDockWidget* panel(const QString& name) const;
    void showGallery();
    void addToolBars();
    void addMenus();
    void addViewMenu();

    void addHelpMenu();
    void showTitle();
    void showAbout();
    void addCommandSearch();
    void showMenuInView(const QPointF& position);
    void showSelectionMenu(const QPoint& position);
    /// Hides the view and the other panels, or brings them back.
    void fillWithCharts(bool fill);

    Document& document_;
    QSettings* settings_;
    SceneView* view_;
    ToolBox* tools_;
    ChartPanel* charts_;
    FileActions* file_;
    EditActions* edit_;
    RunActions* run_;
    ModelImport* import_;
    DataImport* data_;
    VideoImport* video_;
    WorkshopActions* workshop_;
    QAction* galleryAction_;
    ChartActions* chartActions_ = nullptr;
    StudyActions* studies_ = nullptr;
    Arena* arena_ = nullptr;
    QMenu* arrange_ = nullptr;
    SliderBar* sliders_ = nullptr;
    Presenter* presenter_ = nullptr;
    bool hasNotes_ = false;
    bool showsLesson_ = false;
    QByteArray usualLayout_; ///< while a chart fills the window
};

} // namespace polhode::ui
