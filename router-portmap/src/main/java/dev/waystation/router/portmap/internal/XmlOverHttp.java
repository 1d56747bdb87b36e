package dev.waystation.router.portmap.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Requests to a device that anyone on the network could play. Neither a redirect nor the XML can lead anywhere else. */
final class XmlOverHttp {
    static final int MAX_BYTES = 256 * 1024;
    private static final int MAX_DEPTH = 50;
    private static final int TIMEOUT_MILLIS = 3000;

    private XmlOverHttp() {}

    static Element get(URI uri) throws IOException {
        return read(open(uri));
    }

    /** Returns the answer, which may be a fault. */
    static Element soap(URI uri, String action, String body) throws IOException {
        HttpURLConnection http = open(uri);
        http.setRequestProperty("Content-Type", "text/xml; charset=\"utf-8\"");
        http.setRequestProperty("SOAPAction", '"' + action + '"');
        http.setDoOutput(true);
        String envelope = "<?xml version=\"1.0\"?><s:Envelope xmlns:s=\"http://schemas.xmlsoap.org/soap/envelope/\""
                + " s:encodingStyle=\"http://schemas.xmlsoap.org/soap/encoding/\"><s:Body>" + body
                + "</s:Body></s:Envelope>";
        try (OutputStream out = http.getOutputStream()) {
            out.write(envelope.getBytes(UTF_8));
        }
        Element answer = read(http);
        if (http.getResponseCode() != HttpURLConnection.HTTP_OK
                && textOf(answer, "errorCode").isEmpty()) {
            throw new IOException("it answered with HTTP status " + http.getResponseCode());
        }
        return answer;
    }

    /** Of the first such element below this one. Empty if there is none. */
    static String textOf(Element parent, String name) {
        Node found = parent.getElementsByTagName(name).item(0);
        return found == null ? "" : found.getTextContent().strip();
    }

    private static HttpURLConnection open(URI uri) throws IOException {
        HttpURLConnection http = (HttpURLConnection) uri.toURL().openConnection(Proxy.NO_PROXY);
        http.setInstanceFollowRedirects(false);
        http.setConnectTimeout(TIMEOUT_MILLIS);
        http.setReadTimeout(TIMEOUT_MILLIS);
        http.setRequestProperty("Connection", "close");
        return http;
    }

    private static Element read(HttpURLConnection http) throws IOException {
        int status = http.getResponseCode();
        try (InputStream in =
                status < HttpURLConnection.HTTP_BAD_REQUEST ? http.getInputStream() : http.getErrorStream()) {
            byte[] xml = in == null ? new byte[0] : in.readNBytes(MAX_BYTES + 1);
            if (xml.length > MAX_BYTES) {
                throw new IOException("its answer is over " + MAX_BYTES + " bytes");
            }
            return parser().parse(new ByteArrayInputStream(xml)).getDocumentElement();
        } catch (SAXException | ParserConfigurationException e) {
            throw new IOException("its answer, with HTTP status " + status + ", is not the XML of UPnP", e);
        }
    }

    private static DocumentBuilder parser() throws ParserConfigurationException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
        DocumentBuilder parser = factory.newDocumentBuilder();
        parser.setErrorHandler(new DefaultHandler()); // The one that it comes with prints.
        return parser;
    }
}
