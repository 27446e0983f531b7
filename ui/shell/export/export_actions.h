#pragma once

#include "ui/shell/export/studio.h"

#include <QList>
#include <QObject>

class QAction;

namespace polhode::ui {

class FileActions;

/// The commands that get a picture or a movie of the view out.
class ExportActions : public QObject {
    Q_OBJECT

public:
    ExportActions(Document& document, SceneView& view, ChartPanel& charts, FileActions& files,
                  QWidget* window);

    const QList<QAction*>& actions() const { return actions_; }

private:
    void copyPicture();
    void exportPicture();
    void exportMovie();

    Document& document_;
    SceneView& view_;
    ChartPanel& charts_;
    FileActions& files_;
    QWidget* window_;
    QList<QAction*> actions_;
    PicturePlan picture_{{1920, 1080}}; ///< as last chosen
    MoviePlan movie_;                   ///< likewise, but for its span
};

} // namespace polhode::ui
