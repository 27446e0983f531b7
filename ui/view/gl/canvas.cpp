#include "ui/view/gl/canvas.h"

#include <utility>

namespace polhode::ui {
namespace {

constexpr int samplesPerPixel = 4;
/// The shadow map has unit 0, and a solid's texture unit 1.
constexpr int depthUnit = 2;
constexpr int veilUnit = 3;

} // namespace

Canvas::Canvas(Gl& gl) : gl_(gl) {
    for (GLuint* texture : {&colorTexture_, &depthTexture_, &veilTexture_}) {
        gl.glGenTextures(1, texture);
    }
    gl.glGenFramebuffers(1, &picture_);
    gl.glGenFramebuffers(1, &veil_);
}

Canvas::~Canvas() {
    gl_.glDeleteFramebuffers(1, &picture_);
    gl_.glDeleteFramebuffers(1, &veil_);
    for (const GLuint* texture : {&colorTexture_, &depthTexture_, &veilTexture_}) {
        gl_.glDeleteTextures(1, texture);
    }
}

void Canvas::makeTexture(GLuint texture, GLint internalFormat, GLenum format, GLenum type) {
    gl_.glBindTexture(GL_TEXTURE_2D, texture);
    gl_.glTexImage2D(GL_TEXTURE_2D, 0, internalFormat, pixels_.width(), pixels_.height(), 0, format,
                     type, nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER}) {
        gl_.glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    }
}

void Canvas::resize(const QSize& pixels) {
    if (std::exchange(pixels_, pixels) == pixels) {
        return;
    }
    multisampled_.reset();
    makeTexture(depthTexture_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8);
    for (const auto& [framebuffer, texture] :
         {std::pair(picture_, colorTexture_), std::pair(veil_, veilTexture_)}) {
        // In the order of a window's own bytes, which lets software OpenGL copy it as it is.
        makeTexture(texture, GL_RGBA, GL_BGRA, GL_UNSIGNED_BYTE);
        gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        gl_.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
        gl_.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D,
                                   depthTexture_, 0);
    }
}

bool Canvas::makeMultisampled() {
    if (!multisampled_) {
        QOpenGLFramebufferObjectFormat format;
        format.setSamples(samplesPerPixel);
        format.setAttachment(QOpenGLFramebufferObject::CombinedDepthStencil);
        multisampled_ = std::make_unique<QOpenGLFramebufferObject>(pixels_, format);
    }
    return multisampled_->isValid();
}

void Canvas::bind(Layer layer) {
    const GLuint single = layer == Layer::Picture ? picture_ : veil_;
    gl_.glBindFramebuffer(GL_FRAMEBUFFER,
                          layer == Layer::Multisampled ? multisampled_->handle() : single);
    gl_.glViewport(0, 0, pixels_.width(), pixels_.height());
}

void Canvas::blit(GLuint from, GLuint to, const QRect& part, GLbitfield buffers) {
    const QPoint end = part.topLeft() + QPoint(part.width(), part.height());
    gl_.glDisable(GL_SCISSOR_TEST);
    gl_.glBindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl_.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl_.glBlitFramebuffer(part.x(), part.y(), end.x(), end.y(), part.x(), part.y(), end.x(),
                          end.y(), buffers, GL_NEAREST);
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, to);
}

void Canvas::resolve(const QRect& part, bool withDepth) {
    blit(multisampled_->handle(), picture_, part,
         GL_COLOR_BUFFER_BIT | (withDepth ? GL_DEPTH_BUFFER_BIT : 0));
}

void Canvas::copyTo(unsigned framebuffer) {
    blit(picture_, framebuffer, {{}, pixels_}, GL_COLOR_BUFFER_BIT);
    gl_.glViewport(0, 0, pixels_.width(), pixels_.height());
}

void Canvas::lendTo(QOpenGLShaderProgram& program) {
    gl_.glActiveTexture(GL_TEXTURE0 + depthUnit);
    gl_.glBindTexture(GL_TEXTURE_2D, depthTexture_);
    gl_.glActiveTexture(GL_TEXTURE0 + veilUnit);
    gl_.glBindTexture(GL_TEXTURE_2D, veilTexture_);
    gl_.glActiveTexture(GL_TEXTURE0);
    program.setUniformValue("depths", depthUnit);
    program.setUniformValue("veil", veilUnit);
}

} // namespace polhode::ui
