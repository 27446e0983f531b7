#pragma once

#include <QList>
#include <QObject>
#include <QString>

#include <memory>

class QAction;
class QMenu;
class QToolBar;

namespace polhode::ui {

class Document;
class SceneView;

/// The mouse tools, of which one at a time works in the view. It starts with the select tool, and
/// goes back to it when a scene is loaded.
class ToolBox : public QObject {
    Q_OBJECT

public:
    ToolBox(Document& document, SceneView& view, QObject* parent = nullptr);
    ~ToolBox() override;

    /// Checkable and exclusive, each with an icon, a tooltip, perhaps a shortcut, and an object
    /// name such as "tool-sphere". Select comes first.
    QList<QAction*> actions() const;
    /// Those among them that add something to the scene.
    QList<QAction*> addActions() const;

    /// A button for each tool that has a key, and one for each group of the others.
    /// The instruments go on `bar`, as a laptop's screen has no height left for them.
    void fillStrip(QToolBar& strip, QToolBar& bar) const;
    /// Every tool that adds something.
    void fillAddMenu(QMenu& menu) const;

    /// Controls for a toolbar, each shown only while its tool is in use.
    QList<QAction*> options() const;

    /// What the mouse does now, in plain text for the status bar.
    QString hint() const;

Q_SIGNALS:
    void hintChanged(const QString& hint);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace polhode::ui
